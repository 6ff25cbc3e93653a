"""Finding spaCy's English pipeline: the user's, the installed one, or one download."""

from __future__ import annotations

import importlib.util
import os
import shutil
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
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
# The command sets this for itself and its workers. A library's host may want torch in thinc.
WITHOUT_TORCH = "ENTAILKIT_SPACY_WITHOUT_TORCH"
# Held while a pipeline runs, since its vocabulary is changed by every text.
PIPELINE_LOCK = threading.RLock()


async def _fetch(destination: Path) -> str:
    """Unpack conda-forge's package into `destination`, and return its SHA-256."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=destination / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [_PACKAGE], recursive=False)
    record = next(record for records in found for record in records)
    sha256, _ = await download_and_extract(Client(), record.url, destination / "package")
    return sha256.hex()


def _fetch_in_thread(destination: Path) -> str:
    """A notebook already runs an event loop in this thread. Ctrl-C cancels the other's."""
    import asyncio

    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(asyncio.wait_for(_fetch(destination), _DOWNLOAD_SECONDS))
        try:
            return thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


def _download(target: Path) -> None:
    log.info("Downloading spaCy's %s (30 MB, once) into %s", DEFAULT_PIPELINE, target.parent)
    # A stopped download may go on unpacking for a moment after its folder is removed.
    for stale in target.parent.glob(f"{_RELEASE}*.partial"):
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(
        ".partial", _RELEASE, target.parent, ignore_cleanup_errors=True
    ) as scratch:
        try:
            sha256 = _fetch_in_thread(Path(scratch))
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
    return str(cached_pipeline())


def cached_pipeline() -> Path:
    """The default pipeline's folder in the cache, downloaded if need be."""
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
    return target


def is_own_copy(location: str) -> bool:
    """Whether this is the release that entailkit downloads, whose files and layers it knows."""
    return Path(location).name == _RELEASE


class _TorchHider:
    """Makes torch look absent to one thread. thinc would spend seconds on importing it."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "torch" and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)


def _load_default(folder: Path) -> Any:
    from entailkit.syntax.vector_table import map_vectors

    if os.environ.get(WITHOUT_TORCH):
        hider = _TorchHider()
        sys.meta_path = [hider, *sys.meta_path]  # A new list, as other threads may be reading it.
        try:
            import thinc.compat  # noqa: F401
        finally:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not hider]
    import spacy

    from entailkit.syntax.fast_ops import speed_up

    # The stored strings only turn hashes back into words, and a text brings its own words.
    nlp = spacy.load(folder, exclude=(*_UNUSED_COMPONENTS, "strings", "vectors"))
    for label in nlp.get_pipe("tagger").labels:
        nlp.vocab.strings.add(label)
    map_vectors(nlp.vocab.vectors, folder / "vocab")
    speed_up(nlp)
    # The lemmatiser would search these lists from end to end for each new word.
    known = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    for word_class, lemmas in list(known.items()):
        known[word_class] = dict.fromkeys(lemmas)
    return nlp


def _load_any(location: str) -> Any:
    import spacy

    return spacy.load(location, exclude=_UNUSED_COMPONENTS)


@once
def _load(location: str) -> Any:
    try:
        return _load_default(Path(location)) if is_own_copy(location) else _load_any(location)
    except (OSError, ValueError, ImportError) as error:
        raise SetupError(
            f"spaCy cannot load the pipeline {location!r} ({str(error).splitlines()[0]}). Give "
            "--parser an installed pipeline's name or its folder. If this is entailkit's own "
            "download, delete the folder to fetch it again."
        ) from None


def load_pipeline(name: str | None = None) -> Any:
    """The spaCy pipeline, loaded once for each process."""
    return _load(locate_pipeline(name))
