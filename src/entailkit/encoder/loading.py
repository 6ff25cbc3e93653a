"""One loaded copy of each encoder for a process."""

from __future__ import annotations

import os
from pathlib import Path

from entailkit._io.files import cache_folder
from entailkit._runtime.once import once
from entailkit.encoder.cache import ENCODERS, MANIFEST, Source, find_source, prepared
from entailkit.encoder.checkpoint import read_json, reading
from entailkit.encoder.neural import TorchNetwork, require_torch
from entailkit.encoder.pieces import Pieces
from entailkit.encoder.scoring import Encoder
from entailkit.encoder.session import GRAPH, Session
from entailkit.encoder.vocabulary import load_pieces
from entailkit.encoder.windows import Sizes
from entailkit.errors import SetupError

# The small encoder all but stops finding entailment in premises of 200 pieces or more.
_SIZES = {ENCODERS["small"].name: Sizes(whole=128, window=80)}


@once
def _load(source: Source, int8: bool, cache: Path) -> Encoder:
    name, folder = source.name, prepared(source, cache, int8)
    manifest = read_json(folder / MANIFEST)
    columns, limit = manifest["columns"], manifest["limit"]
    sizes = _SIZES.get(name, Sizes())
    if GRAPH not in manifest["sizes"]:
        require_torch(name)
        with reading(name):
            network = TorchNetwork(folder)
            return Encoder(
                name, network, Pieces(network.tokenizer), columns, min(limit, 512), sizes
            )
    try:
        return Encoder(name, Session(folder), load_pieces(folder), columns, limit, sizes)
    except Exception as error:  # tokenizers and onnxruntime raise plain Exceptions.
        raise SetupError(
            f"{folder}: the encoder there cannot be loaded ({repr(error)[:200]}). "
            "Delete that folder, and it will be made again."
        ) from None


def prepare_encoder(name: str | os.PathLike[str]) -> Path:
    """Download and convert an encoder if need be, and return its folder in the cache."""
    return prepared(find_source(name), cache_folder())


def load_encoder(name: str | os.PathLike[str] = "small", *, int8: bool = True) -> Encoder:
    """The encoder "tuned", "small" or "large", or the one with this Hugging Face name or folder.

    Raises SetupError if it cannot be had. `int8=False` gives the slower float32 graph.
    """
    return _load(find_source(name), int8, cache_folder())
