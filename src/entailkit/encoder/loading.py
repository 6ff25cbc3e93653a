"""One loaded copy of each encoder for a process."""

from __future__ import annotations

import os
import threading
from pathlib import Path

from entailkit._io.files import cache_folder
from entailkit.encoder.cache import MANIFEST, Source, find_source, prepared
from entailkit.encoder.checkpoint import read_json, reading
from entailkit.encoder.neural import TorchNetwork, require_torch
from entailkit.encoder.pieces import Pieces, load_tokenizer
from entailkit.encoder.scoring import Encoder
from entailkit.encoder.session import GRAPH, Session
from entailkit.errors import SetupError

_loaded: dict[tuple[Source, bool, Path], Encoder] = {}
# By process too, since a fork may copy a lock that is held.
_locks: dict[tuple[int, Source], threading.Lock] = {}


def _open(name: str, folder: Path) -> Encoder:
    manifest = read_json(folder / MANIFEST)
    columns, limit = manifest["columns"], manifest["limit"]
    if GRAPH not in manifest["sizes"]:
        require_torch(name)
        with reading(name):
            network = TorchNetwork(folder)
            return Encoder(name, network, Pieces(network.tokenizer), columns, min(limit, 512))
    try:
        return Encoder(name, Session(folder), Pieces(load_tokenizer(folder)), columns, limit)
    except Exception as error:  # tokenizers and onnxruntime raise plain Exceptions.
        raise SetupError(
            f"{folder}: the encoder there cannot be loaded ({repr(error)[:200]}). "
            "Delete that folder, and it will be made again."
        ) from None


def prepare_encoder(name: str | os.PathLike[str]) -> Path:
    """Download and convert an encoder if need be, and return its folder in the cache."""
    return prepared(find_source(name))


def load_encoder(name: str | os.PathLike[str] = "small", *, int8: bool = True) -> Encoder:
    """The encoder "small" or "large", or the one with this Hugging Face name or folder.

    Raises SetupError if it cannot be had. `int8=False` gives the slower float32 graph.
    """
    source = find_source(name)
    key = (source, int8, cache_folder())
    with _locks.setdefault((os.getpid(), source), threading.Lock()):
        if key not in _loaded:
            _loaded[key] = _open(source.name, prepared(source, int8))
        return _loaded[key]
