"""A cross-encoder as a source of evidence."""

from __future__ import annotations

import hashlib
import re
import textwrap
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from threading import Lock
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from entailkit._runtime.once import once_property
from entailkit.datasets.pairs import LABELS
from entailkit.errors import LimitError, SetupError
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.evidence.scenes import may_be_two_scenes
from entailkit.recognizers.evidence.wording import as_prose, written
from entailkit.recognizers.odds import lead, softmax
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Explain, Influence
from entailkit.syntax import Token
from entailkit.syntax.penn import looks_like_brackets

if TYPE_CHECKING:
    from entailkit.encoder import Encoder

LOGITS = tuple(f"the cross-encoder's {label}" for label in LABELS)
# Encoders learned from SNLI that any two captions are of one scene.
_TWO_SCENES = "perhaps two scenes"
_CLASH_OF_SCENES = "the encoder's contradiction, between perhaps two scenes"
SCENES = (_TWO_SCENES, _CLASH_OF_SCENES)
_PART_CHARACTERS, _MOST_REREAD_CHARACTERS = 500, 500_000
_REMEMBERED_PAIRS = 4096
# Weighing a word reads the pair again, so a long pair has fewer of its words weighed.
_WEIGHED_WORDS, _FEWEST_WEIGHED, _WEIGHED_CHARACTERS = 16, 3, 6000
_SHOWN_WORDS, _NEGLIGIBLE = 6, 0.1


class EncoderMissingError(SetupError):
    """The encoder can be neither found nor fetched."""


def open_encoder(name: str) -> Encoder:
    from entailkit.encoder import load_encoder

    try:
        return load_encoder(name)
    except SetupError as error:
        raise EncoderMissingError(str(error)) from None


class EncoderEvidence(EvidenceSource):
    name = "encoder"
    priors: ClassVar = {
        LOGITS[0]: (0.7, 0.0, 0.0),
        LOGITS[1]: (0.0, 0.7, 0.0),
        LOGITS[2]: (0.0, 0.0, 0.7),
        _TWO_SCENES: (0.0, -3.0, 0.0),
        _CLASH_OF_SCENES: (0.0, -0.5, 0.5),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._recent: OrderedDict[bytes, Future[np.ndarray]] = OrderedDict()
        self._lock = Lock()

    @once_property
    def encoder(self) -> Encoder:
        return open_encoder(self.settings.encoder or "small")

    def prepare(self) -> None:
        _ = self.encoder

    def begin(self, pairs: Sequence[tuple[str, str]]) -> Sequence[Future[np.ndarray]]:
        if any(looks_like_brackets(text) for pair in pairs for text in pair):
            return ()  # A tree's words come from its parse.
        return self._started([(as_prose(a), as_prose(b)) for a, b in pairs])

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        findings = []
        rows = self._logits([(written(a), written(b)) for a, b in pairs])
        for pair, row in zip(pairs, rows, strict=True):
            features = dict(zip(LOGITS, row, strict=True))
            if may_be_two_scenes(pair):
                features |= {_TWO_SCENES: 1.0, _CLASH_OF_SCENES: max(0.0, row[1] - row[2])}
            if not explain:
                findings.append(Finding(features))
                continue
            odds = sorted(zip(softmax(np.array(row)), LABELS, strict=True), reverse=True)
            note = ", ".join(f"{label} {probability:.2f}" for probability, label in odds)
            words = () if explain == "brief" else self._influences(pair, np.array(row))
            findings.append(Finding(features, note=note, words=words))
        return findings

    def _started(self, pairs: Sequence[tuple[str, str]]) -> list[Future[np.ndarray]]:
        keys = [hashlib.blake2b(ascii(pair).encode(), digest_size=16).digest() for pair in pairs]
        with self._lock:
            recent = self._recent
            known = {key: recent[key] for key in keys if key in recent and _usable(recent[key])}
            new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
            known.update(zip(new, self.encoder.submit(list(new.values())), strict=True))
            for key, future in known.items():
                recent[key] = future
                recent.move_to_end(key)
            while len(recent) > _REMEMBERED_PAIRS:
                recent.popitem(last=False)
        return [known[key] for key in keys]

    def _logits(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        rows = []
        for pair, future in zip(pairs, self._started(pairs), strict=True):
            try:
                rows.append(future.result().tolist())
            except CancelledError:  # By another caller, who had the same pair.
                rows.append(self.encoder.logits([pair])[0].tolist())
            except LimitError as error:
                rows.append(self._weakest_part(*pair, error))
        return rows

    def _weakest_part(self, premise: str, hypothesis: str, error: LimitError) -> list[float]:
        """A hypothesis too long to read at once follows no better than its weakest sentence."""
        sentences = dict.fromkeys(re.split(r"(?<=[.!?])\s+", hypothesis))
        parts = [part for text in sentences for part in textwrap.wrap(text, _PART_CHARACTERS)]
        if len(parts) * len(premise) > _MOST_REREAD_CHARACTERS:
            raise LimitError(
                f"{error} `entailkit verify` checks one long text against another."
            ) from None
        rows = self.encoder.logits([(premise, part) for part in parts])
        return rows[softmax(rows)[:, 0].argmin()].tolist()

    def _influences(self, pair: TextPair, logits: np.ndarray) -> list[Influence]:
        """How much of the encoder's lead is lost when each word is left out."""
        premise, hypothesis = map(written, pair)
        most = _WEIGHED_CHARACTERS // (len(premise) + len(hypothesis))
        words = _telling_words(pair)[: max(_FEWEST_WEIGHED, min(_WEIGHED_WORDS, most))]
        shortened = [
            (premise, written(pair[1], word)) if side else (written(pair[0], word), hypothesis)
            for side, word in words
        ]
        losses = (logits - np.reshape(self._logits(shortened), (-1, len(LABELS)))) @ lead(logits)
        found = [
            Influence(("premise", "hypothesis")[side], word.word, word.start, word.end, loss)
            for (side, word), loss in zip(words, losses.tolist(), strict=True)
            if abs(loss) >= _NEGLIGIBLE
        ]
        return sorted(found, key=lambda word: -abs(word.weight))[:_SHOWN_WORDS]


def _usable(future: Future[np.ndarray]) -> bool:
    return not (future.done() and (future.cancelled() or future.exception()))


def _telling_words(pair: TextPair) -> list[tuple[int, Token]]:
    """The hypothesis's new words, then the premise's own, then those that the two share."""
    lemmas = [{token.lemma for token in text.tokens} for text in pair]
    words = [
        (side, token)
        for side in (1, 0)
        for token in pair[side].tokens
        if token.pos != "PUNCT" and token.lemma not in ("a", "an", "the", "be")
        if len(lemmas[side]) > 1 and not (side == 0 and token.lemma in lemmas[1])
    ]
    return sorted(words, key=lambda word: word[1].lemma in lemmas[1 - word[0]])
