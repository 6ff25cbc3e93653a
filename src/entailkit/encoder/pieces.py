"""Text to word pieces, and a pair of texts to one input."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from entailkit.encoder.checkpoint import read_json

TOKENIZER, SENTENCEPIECE = "tokenizer.json", "spm.model"
_SPECIAL = ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")


def _from_sentencepiece(source: Path) -> Any:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto
    from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

    stored = ModelProto.FromString((source / SENTENCEPIECE).read_bytes())
    vocabulary = [(entry.piece, entry.score) for entry in stored.pieces]
    tokenizer = Tokenizer(models.Unigram(vocabulary, stored.trainer_spec.unk_id))
    settings = source / "tokenizer_config.json"
    lower = settings.exists() and read_json(settings).get("do_lower_case")
    steps: list[Any] = [normalizers.Strip(), *([normalizers.Lowercase()] if lower else [])]
    if table := stored.normalizer_spec.precompiled_charsmap:
        steps.append(normalizers.Precompiled(table))
    tokenizer.normalizer = normalizers.Sequence([*steps, normalizers.Replace(Regex(" {2,}"), " ")])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1",
        special_tokens=[(name, tokenizer.token_to_id(name)) for name in ("[CLS]", "[SEP]")],
    )
    return tokenizer


def store_tokenizer(source: Path, target: Path) -> None:
    if (source / SENTENCEPIECE).exists() and not (source / TOKENIZER).exists():
        stored = json.loads(_from_sentencepiece(source).to_str())
    else:
        stored = read_json(source / TOKENIZER)
    if stored["model"].get("type") == "Unigram":
        # A "[SEP]" in a user's text is text. No word matches a piece that has a space in it.
        stored["added_tokens"] = [t for t in stored["added_tokens"] if t["content"] not in _SPECIAL]
        for entry in stored["model"]["vocab"]:
            entry[0] += " " * (entry[0] in _SPECIAL)
    (target / TOKENIZER).write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")


def load_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder / TOKENIZER))


class Pieces:
    """Takes over a `tokenizers.Tokenizer`."""

    def __init__(self, tokenizer: Any) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        sample = tokenizer.encode("a", "a")
        premise, hypothesis = (
            [place for place, text in enumerate(sample.sequence_ids) if text == side]
            for side in (0, 1)
        )
        self._before = sample.ids[: premise[0]]
        self._between = sample.ids[premise[-1] + 1 : hypothesis[0]]
        self._after = sample.ids[hypothesis[-1] + 1 :]
        self._second_segment = sample.type_ids[hypothesis[0]]
        self.marks = len(self._before + self._between + self._after)

    def split(self, text: str) -> Any:
        """The `ids` and character `offsets` of a text's pieces."""
        # A lone surrogate, which JSON can spell, becomes one question mark.
        return self._tokenizer.encode(
            text.encode(errors="replace").decode(), add_special_tokens=False
        )

    def batch(self, rows: list[tuple[tuple[int, ...], ...]]) -> tuple[np.ndarray, np.ndarray]:
        """Pieces and segment numbers for (premise, hypothesis) rows of one total length."""
        pieces, segments = [], []
        for premise, hypothesis in rows:
            first, second = [*self._before, *premise, *self._between], [*hypothesis, *self._after]
            pieces.append(first + second)
            segments.append([0] * len(first) + [self._second_segment] * len(second))
        return np.array(pieces, np.int64), np.array(segments, np.int64)
