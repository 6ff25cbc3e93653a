"""Storing a DeBERTa's tokenizer, and loading no more of it than the texts need.

Building the whole vocabulary's trie takes longer than all else in loading an encoder. A text can
only be split into pieces that occur in it, so the first few texts each get a tokenizer of those.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._runtime.once import once_property
from entailkit.encoder.checkpoint import read_json
from entailkit.encoder.pieces import Pieces, Split

TOKENIZER, SENTENCEPIECE = "tokenizer.json", "spm.model"
_BARE_TOKENIZER, _INDEX, _ENTRIES = "tokenizer-bare.json", "pieces.npy", "piece-entries.npy"
_SPECIAL = ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")
_CHARACTERS_BEFORE_WHOLE = 10_000


def _from_sentencepiece(source: Path) -> Any:
    from sentencepiece import sentencepiece_model_pb2 as schema
    from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

    stored = schema.ModelProto()  # type: ignore[attr-defined]
    stored.ParseFromString((source / SENTENCEPIECE).read_bytes())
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


def _store_index(stored: dict[str, Any], target: Path) -> None:
    """The pieces in order, with their ids and scores, and the tokenizer without them."""
    vocabulary, unknown = stored["model"]["vocab"], stored["model"]["unk_id"]
    # Of equal pieces the last counts, as in `tokenizers`.
    by_piece = {piece.encode(): (number, score) for number, (piece, score) in enumerate(vocabulary)}
    pieces = sorted(by_piece)
    np.save(target / _INDEX, np.array(pieces))
    np.save(target / _ENTRIES, np.array([by_piece[piece] for piece in pieces], np.float64))
    # An unknown character is scored by the lowest score, so that piece is always kept.
    kept = [unknown, min(range(len(vocabulary)), key=lambda number: vocabulary[number][1])]
    model = stored["model"] | {"unk_id": 0, "vocab": [vocabulary[number] for number in kept]}
    bare = {"tokenizer": stored | {"model": model}, "kept": kept}
    (target / _BARE_TOKENIZER).write_text(json.dumps(bare), encoding="utf-8")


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
        needs_all = stored["added_tokens"] or stored["model"].get("byte_fallback")
        if not needs_all and stored["pre_tokenizer"] and stored["model"]["unk_id"] is not None:
            _store_index(stored, target)
    (target / TOKENIZER).write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")


def whole_pieces(folder: Path) -> Pieces:
    from tokenizers import Tokenizer

    return Pieces(Tokenizer.from_file(str(folder / TOKENIZER)))


class _PiecesOnDemand(Pieces):
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        bare = read_json(folder / _BARE_TOKENIZER)
        super().__init__(Tokenizer.from_str(json.dumps(bare["tokenizer"])))
        self._folder, self._characters = folder, 0
        self._kept = dict(
            zip(bare["kept"], map(tuple, bare["tokenizer"]["model"]["vocab"]), strict=True)
        )
        self._index = np.load(folder / _INDEX, mmap_mode="r")
        self._entries = np.load(folder / _ENTRIES, mmap_mode="r")

    @once_property
    def _whole(self) -> Pieces:
        return whole_pieces(self._folder)

    def _encode(self, text: str) -> Split:
        self._characters += len(text) + 20
        if self._characters > _CHARACTERS_BEFORE_WHOLE:
            return self._whole._encode(text)
        from tokenizers import Tokenizer, models

        normalizer, splitter = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        words = splitter.pre_tokenize_str(normalizer.normalize_str(text) if normalizer else text)
        vocabulary = self._kept | self._found_in({word for word, _ in words})
        tokenizer = Tokenizer(models.Unigram(list(vocabulary.values()), 0))
        tokenizer.pre_tokenizer = splitter
        if normalizer:
            tokenizer.normalizer = normalizer
        numbers, encoded = list(vocabulary), tokenizer.encode(text)
        return tuple(numbers[place] for place in encoded.ids), encoded.offsets

    def _found_in(self, words: set[str]) -> dict[int, tuple[str, float]]:
        longest = self._index.dtype.itemsize
        parts = {
            word[start:end].encode()
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + longest) + 1)
        }
        places = np.searchsorted(self._index, np.array(list(parts), self._index.dtype))
        places = np.unique(places[places < len(self._index)])
        found = zip(self._index[places].tolist(), self._entries[places].tolist(), strict=True)
        return {
            int(number): (piece.decode(), score)
            for piece, (number, score) in found
            if piece in parts
        }


def load_pieces(folder: Path) -> Pieces:
    return _PiecesOnDemand(folder) if (folder / _INDEX).exists() else whole_pieces(folder)
