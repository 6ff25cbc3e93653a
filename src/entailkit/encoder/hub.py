"""Getting a model's files from the Hugging Face hub, or from its cache on this machine."""

from __future__ import annotations

import os
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from entailkit._runtime.progress import log
from entailkit.encoder.checkpoint import (
    WEIGHTS,
    WEIGHTS_INDEX,
    is_deberta_v3,
    label_columns,
    read_json,
    weight_files,
)
from entailkit.encoder.neural import require_torch
from entailkit.encoder.vocabulary import SENTENCEPIECE, TOKENIZER
from entailkit.errors import SetupError

ANSWER_SECONDS = 10
TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
VOCABULARIES = (
    SENTENCEPIECE,
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "sentencepiece.bpe.model",
    "spiece.model",
)


def _status(error: BaseException | None) -> int | None:
    """The HTTP status behind an error, if there is one."""
    if error is None:
        return None
    return getattr(getattr(error, "response", None), "status_code", None) or _status(
        error.__cause__
    )


def _unavailable(repository: str, cause: str) -> SetupError:
    return SetupError(
        f"the encoder {repository} is not on this machine yet, and cannot be downloaded ({cause}). "
        "Connect to the network, or run `entailkit download` on a machine that has one and copy "
        "its cache to ENTAILKIT_CACHE."
    )


def _already_here(repository: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(repository, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    whole = all((folder / name).exists() for name in weight_files(folder))
    has_vocabulary = any((folder / name).exists() for name in (TOKENIZER, *VOCABULARIES))
    return folder if whole and has_vocabulary else None


def _commit(repository: str, revision: str | None, endpoint: str | None) -> str | None:
    """Ask the hub once. The client's own retries and time-outs can take minutes, or for ever."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    answer: Future[Any] = Future()

    def ask() -> None:
        try:
            url = hf_hub_url(repository, "config.json", revision=revision, endpoint=endpoint)
            answer.set_result(get_hf_file_metadata(url, timeout=2 * ANSWER_SECONDS))
        except Exception as error:
            answer.set_exception(error)

    # A thread, because no time-out covers the look-up of a host's name.
    threading.Thread(target=ask, daemon=True).start()
    try:
        found = answer.result(ANSWER_SECONDS)
    except TimeoutError:
        raise _unavailable(repository, f"no answer in {ANSWER_SECONDS} seconds") from None
    return revision or found.commit_hash


def _progress_bar() -> type:
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0

        def __init__(self, **options: Any) -> None:
            live = os.isatty(2)
            super().__init__(
                **{key: options.get(key) for key in ("desc", "total")},
                initial=options.get("initial", 0),
                unit="B",
                unit_scale=True,
                delay=1,
                mininterval=0.2 if live else 10,
                disable=bool(os.environ.get("ENTAILKIT_QUIET")),
            )

    return Bar


def _download(repository: str, revision: str | None, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    options: dict[str, Any] = {
        "revision": _commit(repository, revision, endpoint),
        "endpoint": endpoint,
        "local_dir": folder,
        "tqdm_class": _progress_bar(),
    }

    def get(name: str) -> bool:
        try:
            hf_hub_download(repository, name, **options)
        except Exception as error:
            if _status(error) in (403, 404):
                return False
            raise
        return True

    log.info("Downloading the encoder %s (once)", repository)
    get("config.json")
    # What the config alone rules out is refused before the weights are fetched.
    config = read_json(folder / "config.json")
    label_columns(config, repository)
    if not is_deberta_v3(config):
        require_torch(repository)
    for name in TOKENIZER_SETTINGS + (() if get(TOKENIZER) else VOCABULARIES):
        get(name)
    if not get(WEIGHTS) and get(WEIGHTS_INDEX):
        for name in weight_files(folder):
            get(name)


def fetch(repository: str, revision: str | None, scratch: Path) -> Path:
    """A folder that holds the model: `scratch`, unless Hugging Face's own cache has it."""
    if found := _already_here(repository, revision):
        return found
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise _unavailable(repository, "HF_HUB_OFFLINE is set")
    try:
        _download(repository, revision, scratch)
    except (SetupError, MemoryError):
        raise
    except Exception as error:  # The client's errors share no base class.
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise  # The disk's fault.
        if (status := _status(error)) in (401, 403, 404):
            raise SetupError(
                f"the encoder {repository!r} is not a folder, and the Hugging Face hub does not "
                f"offer it (HTTP {status}). Check the name, and for a private model, HF_TOKEN."
            ) from None
        cause = (str(error) or type(error).__name__).splitlines()[0][:200]
        raise _unavailable(repository, cause) from None
    return scratch
