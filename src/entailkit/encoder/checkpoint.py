"""What a Hugging Face model folder says about itself, and its weights."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._io.files import DATA_FOLDER
from entailkit._io.store import Folder, open_folder
from entailkit.errors import SetupError

LABELS = ("entailment", "contradiction", "neutral")
WEIGHTS, WEIGHTS_INDEX = "model.safetensors", "model.safetensors.index.json"
DELTA_KIND, DELTA_VERSION = "change to an encoder", 1
MAX_LIMIT = 1024

_LABEL_PATTERNS = (
    "entail.*|support.*|yes|true",
    "contradict.*|refute.*",
    "neutral|unknown|not?n?entail.*|notenoughinfo|nei|no|false",
)
# What makes a DeBERTa-v2 a v3, as key: (value in v3, value when the config is silent).
_VERSION_3 = {
    "model_type": ("deberta-v2", None),
    "relative_attention": (True, False),
    "share_att_key": (True, False),
    "position_biased_input": (False, True),
    "type_vocab_size": (0, 0),
    "conv_kernel_size": (0, 0),
    "hidden_act": ("gelu", "gelu"),
    "pooler_hidden_act": ("gelu", "gelu"),
}


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Blame a failure inside the block on the model's files."""
    try:
        yield
    except (SetupError, MemoryError):
        raise
    except Exception as error:  # tokenizers and onnxruntime raise plain Exceptions.
        if isinstance(error, OSError) and error.errno and not isinstance(error, FileNotFoundError):
            raise
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error) or repr(error)
        raise SetupError(
            f"the encoder {name!r} cannot be loaded ({cause.splitlines()[0][:200]}). It needs a "
            "classifier's config.json, safetensors weights and tokenizer, all undamaged."
        ) from None


def read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))


def is_deberta_v3(config: dict[str, Any]) -> bool:
    terms = config.get("pos_att_type") or ()
    terms = terms.lower().split("|") if isinstance(terms, str) else terms
    return (
        all(config.get(key, default) == value for key, (value, default) in _VERSION_3.items())
        and {term.strip() for term in terms} == {"c2p", "p2c"}
        and config.get("embedding_size") in (None, config.get("hidden_size"))
    )


def label_columns(config: dict[str, Any], name: str) -> dict[str, int]:
    """The output column of each of `LABELS` that the model has. Not-entailment is neutral."""
    given = config.get("id2label") or {}
    columns = {
        label: int(column)
        for column, spelling in given.items()
        for label, pattern in zip(LABELS, _LABEL_PATTERNS, strict=True)
        if re.fullmatch(pattern, re.sub("[^a-z]", "", str(spelling).lower()))
    }
    if len(given) == 1:
        raise SetupError(
            f"the encoder {name!r} gives one score, not a choice of labels. Use an NLI model, "
            "with the labels entailment, contradiction and neutral, or entailment and one other."
        )
    if "entailment" not in columns or sorted(columns.values()) != list(range(len(given))):
        raise SetupError(
            f"the encoder {name!r} has the labels {', '.join(map(str, given.values())) or 'none'}."
            " Use an NLI model whose config.json names entailment, contradiction and neutral, or "
            "entailment and not_entailment, in id2label."
        )
    return {label: columns[label] for label in LABELS if label in columns}


def input_limit(folder: Path) -> int:
    """The most word pieces that the model reads at once."""
    settings = folder / "tokenizer_config.json"
    stated = read_json(settings).get("model_max_length") if settings.exists() else None
    positions = read_json(folder / "config.json").get("max_position_embeddings", 512)
    return int(min(stated or positions, positions, MAX_LIMIT))


def weight_files(folder: Path) -> list[str]:
    if (folder / WEIGHTS).exists() or not (folder / WEIGHTS_INDEX).exists():
        return [WEIGHTS]
    shards = read_json(folder / WEIGHTS_INDEX)["weight_map"].values()
    return sorted({Path(shard).name for shard in shards})


def open_delta(name: str) -> Folder:
    """A low-rank change to an encoder's weights, from the package's data."""
    return open_folder(DATA_FOLDER / name, DELTA_KIND, DELTA_VERSION)


def _factors(delta: Folder) -> Iterator[tuple[str, tuple[np.ndarray, np.ndarray]]]:
    """The factors of all the matrices are stored end to end."""
    up, down, row, column = delta.array("up"), delta.array("down"), 0, 0
    for name, (rows, columns) in delta.document("shapes").items():
        yield name, (up[row : row + rows], down[:, column : column + columns])
        row, column = row + rows, column + columns


class Weights:
    """Tensors by name, as float32, each read when it is asked for, with any `delta` added."""

    def __init__(self, folder: Path, delta: str | None = None) -> None:
        import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.
        from safetensors import safe_open

        files = [safe_open(folder / name, "np") for name in weight_files(folder)]
        self._files = {key: file for file in files for key in file.keys()}  # noqa: SIM118
        self._factors = dict(_factors(open_delta(delta))) if delta else {}

    def __getitem__(self, name: str) -> np.ndarray:
        weights = self.stored(name).astype(np.float32, copy=False)
        if name not in self._factors:
            return weights
        up, down = (factor.astype(np.float64) for factor in self._factors[name])
        return (weights + up @ down).astype(np.float32)

    def stored(self, name: str) -> np.ndarray:
        return self._files[name].get_tensor(name)
