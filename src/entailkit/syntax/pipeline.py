"""Finding spaCy's English pipeline: the user's, the installed one, or one download."""

from __future__ import annotations

import asyncio
import importlib.util
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from entailkit._io.files import cache_folder
from entailkit._runtime.once import once
from entailkit._runtime.progress import log
from entailkit.errors import SetupError

DEFAULT_PIPELINE = "en_core_web_md"
_RELEASE = f"{DEFAULT_PIPELINE}-3.8.0"
_PACKAGE = f"spacy-model-{DEFAULT_PIPELINE} ==3.8.0 pyhd8ed1ab_0"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_DOWNLOAD_SECONDS = 600
_UNUSED_COMPONENTS = ("ner", "senter")


async def _fetch(destination: Path) -> str:
    """Unpack conda-forge's package into `destination`, and return its SHA-256."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=destination / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [_PACKAGE], recursive=False)
    record = next(record for records in found for record in records)
    sha256, _ = await download_and_extract(Client(), record.url, destination / "package")
    return sha256.hex()


def _download(target: Path) -> None:
    log.info("Downloading spaCy's %s (30 MB, once) into %s", DEFAULT_PIPELINE, target.parent)
    with tempfile.TemporaryDirectory(dir=target.parent, suffix=".partial") as scratch:
        try:
            # A thread of its own, because a notebook already runs an event loop in this one.
            with ThreadPoolExecutor(1) as thread:
                fetch = asyncio.wait_for(_fetch(Path(scratch)), _DOWNLOAD_SECONDS)
                sha256 = thread.submit(asyncio.run, fetch).result()
        except Exception as error:  # rattler's errors share no base class.
            cause = (str(error) or type(error).__name__).splitlines()[0]
            raise SetupError(
                f"the first run downloads spaCy's {DEFAULT_PIPELINE} from conda-forge, and that "
                f"failed ({cause}). Connect to the network and run again, or name an installed "
                "pipeline or its folder with --parser."
            ) from None
        if sha256 != _SHA256:
            raise SetupError(
                f"the download of {DEFAULT_PIPELINE} has the wrong checksum and was discarded. "
                "Run again, or name a pipeline with --parser."
            )
        (Path(scratch) / "package" / "site-packages" / DEFAULT_PIPELINE / _RELEASE).rename(target)


def locate_pipeline(name: str | None = None) -> str:
    """A package name or folder for `spacy.load`, downloading the default if need be."""
    if chosen := name or os.environ.get("ENTAILKIT_PARSER"):
        return chosen
    if importlib.util.find_spec(DEFAULT_PIPELINE):
        return DEFAULT_PIPELINE
    target = cache_folder() / _RELEASE
    if not target.exists():
        from filelock import FileLock

        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.parent / "download.lock"):
                if not target.exists():
                    _download(target)
        except OSError as error:
            raise SetupError(
                f"{target.parent}: the parser cannot be stored there ({error.strerror}). "
                "Set ENTAILKIT_CACHE to a writable folder."
            ) from None
    return str(target)


@once
def _load(location: str) -> Any:
    import spacy

    try:
        return spacy.load(location, exclude=_UNUSED_COMPONENTS)
    except (OSError, ValueError, ImportError) as error:
        raise SetupError(
            f"spaCy cannot load the pipeline {location!r} ({str(error).splitlines()[0]}). Give "
            "--parser an installed pipeline's name or its folder. If this is entailkit's own "
            "download, delete the folder to fetch it again."
        ) from None


def load_pipeline(name: str | None = None) -> Any:
    """The spaCy pipeline, loaded once for each process."""
    return _load(locate_pipeline(name))
