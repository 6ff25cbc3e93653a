"""A model: recognizers for one or all of the three levels, behind one interface."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, get_args

from entailkit._io.files import StrPath
from entailkit._io.store import Folder, open_folder
from entailkit._runtime.executors import batches
from entailkit._runtime.once import once_property
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import ENTAILMENT, LABELS
from entailkit.errors import InputError, StoreError
from entailkit.logic import Fact, Knowledge
from entailkit.recognizers import registry
from entailkit.recognizers.caution import Caution, undecided_label
from entailkit.recognizers.evidence.encoder import EncoderEvidence, EncoderMissingError
from entailkit.recognizers.language import bars_proof, language_warnings
from entailkit.recognizers.lexical import LexicalRecognizer, find_level
from entailkit.recognizers.registry import SYSTEMS, System, is_shipped
from entailkit.recognizers.settings import Settings, absolute, as_facts, encoder_name
from entailkit.recognizers.verdict import Explain, Level, Verdict
from entailkit.syntax.parser import shared_parser, source_of

if TYPE_CHECKING:
    from entailkit.encoder import Encoder
    from entailkit.recognizers.evidence import Finding
    from entailkit.recognizers.sentences.base import RawPairs, Recognizer, Rule
    from entailkit.syntax import Document

_SENTENCE_BATCH = 1024


class Model:
    """Made by `load_model` or `train`. `info` holds its settings and provenance.

    Threads may share a model: what it needs is loaded once, on first use.
    """

    def __init__(
        self, info: dict[str, Any], source: Settings, recognizer: Recognizer | None = None
    ) -> None:
        self.info, self.labels = info, tuple[str, ...](info["labels"])
        self._settings, self._recognizer = source, recognizer
        self._may_fall_back = self._prepared = self._warned = False
        self._lock = Lock()

    def __repr__(self) -> str:
        return f"<Model {self.system} of {', '.join(self.labels)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        trained = None if self._settings.model else self._recognizer
        return Model, (self.info, self._settings, trained), {"_may_fall_back": self._may_fall_back}

    @property
    def system(self) -> str:
        return self.info["system"]

    @property
    def encoder(self) -> Encoder | None:
        sources = self._ready().sources
        return next((s.encoder for s in sources if isinstance(s, EncoderEvidence)), None)

    @once_property
    def knowledge(self) -> Knowledge:
        """How words relate, by WordNet and by the model's facts."""
        return Knowledge(self._settings.facts)

    def reason(self, pairs: RawPairs) -> list[list[tuple[str | None, Finding]]]:
        """For each pair of sentences, what each source that proves claims and finds, with steps."""
        return self._opened().reason(pairs)

    def parse(self, texts: Iterable[str]) -> list[Document]:
        return shared_parser(self._settings.parser).parse_all(texts)

    def check(
        self,
        premise: str,
        hypothesis: str,
        *,
        level: Level | None = None,
        explain: Explain = False,
        strict: bool = False,
        min_confidence: float | None = None,
    ) -> Verdict:
        """Decide one pair of words, phrases, texts or Penn trees. `level` is found if not given.

        `strict` gives entailment or contradiction only by proof. A verdict whose probability is
        under `min_confidence` is marked `uncertain`.
        """
        return self.check_all(
            [(premise, hypothesis)],
            level=level,
            explain=explain,
            strict=strict,
            min_confidence=min_confidence,
        )[0]

    def check_all(
        self,
        pairs: Iterable[tuple[str, str]],
        *,
        level: Level | None = None,
        explain: Explain = False,
        strict: bool = False,
        min_confidence: float | None = None,
    ) -> list[Verdict]:
        """Decide many pairs, much faster than one at a time. `predict` streams, on every core."""
        caution = self._caution(strict, min_confidence)
        return [self._deliver(v, caution) for v in self._decide(list(pairs), level, explain)]

    def rules(self, top: int = 10) -> list[Rule]:
        """The strongest rules that the model learned for each label."""
        return self._opened().rules(top)

    def save(self, path: StrPath) -> None:
        """Write a folder of arrays and JSON, whole or not at all."""
        self._opened().save(path, self.info | self._settings.kept())

    @property
    def _row(self) -> System:
        return SYSTEMS[self.system]

    def _caution(self, strict: bool, min_confidence: float | None) -> Caution:
        if strict and not self._row.proves:
            raise InputError(f"the {self.system} system proves nothing. Drop --strict.")
        if strict and not (ENTAILMENT in self.labels and undecided_label(self.labels)):
            raise InputError("--strict needs a model whose labels include entailment and neutral.")
        return Caution(strict, min_confidence)

    def _deliver(self, verdict: Verdict, caution: Caution) -> Verdict:
        """The last step, which is taken in the caller's process wherever the pair was decided."""
        if verdict.warnings and not self._warned:
            self._warned = True
            log.warning(
                "Some text does not look like English, the only language that entailkit reads. "
                "Its verdicts carry a warning, and are guesses."
            )
        return caution.apply(verdict)

    def _decide(self, pairs: RawPairs, level: Level | None, explain: Explain) -> list[Verdict]:
        if level not in (None, *get_args(Level)):
            raise InputError(f"the level is {level!r}. Use word, phrase or sentence.")
        lexical = {(a, b): short for a, b in pairs for short in [self._is_lexical(a, b, level)]}
        verdicts: dict[tuple[str, str], Verdict] = {}
        if short := [pair for pair in lexical if lexical[pair]]:
            words = self._words if self._row.sentences else self._opened()
            found = words.decide(short, level=level, explain=bool(explain))
            for pair, verdict in zip(short, found, strict=True):
                barred = verdict.basis == "proof" and bars_proof(*pair)
                verdicts[pair] = replace(verdict, basis="statistics") if barred else verdict
        for batch in batches((pair for pair in lexical if not lexical[pair]), _SENTENCE_BATCH):
            found = self._ready(batch).decide(batch, explain=explain)
            verdicts.update(zip(batch, found, strict=True))
        for pair, verdict in verdicts.items():
            if warnings := language_warnings(*pair):
                verdicts[pair] = replace(verdict, warnings=warnings)
        return [verdicts[a, b] for a, b in pairs]

    def _is_lexical(self, premise: str, hypothesis: str, level: Level | None) -> bool:
        row, short = self._row, level in ("word", "phrase")
        a, b = source_of(premise, "premise"), source_of(hypothesis, "hypothesis")
        if not (isinstance(a, str) and isinstance(b, str)):
            if short or not row.sentences:
                raise InputError(
                    "trees are decided as sentences. Give the words, or use that level."
                )
            return False
        if not row.sentences:
            if level == "sentence":
                raise InputError("this model decides words and phrases. Drop --level sentence.")
            return True
        if row.proves and self.labels == LABELS:
            return (level or find_level(premise, hypothesis)) != "sentence"
        if short:
            raise InputError(f"this model decides sentences only. Drop --level {level}.")
        return False

    @once_property
    def _words(self) -> LexicalRecognizer:
        return LexicalRecognizer(Knowledge(self._settings.facts), self._settings.space)

    def _opened(self) -> Recognizer:
        """Opened on first use, so that deciding two words never waits for the sentence model."""
        with self._lock:
            if self._recognizer is None:
                folder = _folder_of(self._settings.model)
                self._recognizer = self._row.recognizer().open(self._row, self._settings, folder)
            return self._recognizer

    def _ready(self, first: Sequence[tuple[str, str]] = ()) -> Recognizer:
        """The recognizer with its parser and encoder, or else the one that stands in for it."""
        recognizer = self._opened()
        with self._lock:
            if not self._prepared:
                try:
                    recognizer.prepare(first)
                except EncoderMissingError as error:
                    if not self._may_fall_back:
                        raise
                    self._fall_back(error)
                self._prepared = True
        return self._opened()

    def _fall_back(self, cause: EncoderMissingError) -> None:
        log.warning(
            "Using the model %s, which is much less accurate on ordinary prose and not for "
            "commercial use, because %s",
            registry.FALLBACK_MODEL,
            cause,
        )
        other = open_model(replace(self._settings, model=registry.FALLBACK_MODEL, encoder=None))
        self.info, self._settings, self._recognizer = other.info, other._settings, None


def _folder_of(model: str) -> Folder:
    shipped = SYSTEMS[model].shipped_folder() if model in SYSTEMS else None
    return shipped or open_folder(model, registry.KIND, registry.FORMAT_VERSION)


def open_model(settings: Settings) -> Model:
    folder, shipped = _folder_of(settings.model), settings.model in SYSTEMS
    folder.require(system=str, labels=list, facts=list | None, options=dict | None)
    info: dict[str, Any] = folder.info | ({"system": settings.model} if shipped else {})
    name, labels = info["system"], list(info["labels"])
    kept = [Fact(*fact) for fact in info.get("facts", ())]
    trained_with = info.get("encoder") or info.get("options", {}).get("encoder")
    if (row := SYSTEMS.get(name)) is None:
        raise StoreError(
            f"{folder.path}: this entailkit has no system {name!r}. Upgrade entailkit."
        )
    if settings.facts and not row.proves:
        raise InputError(f"the {name} system does not reason with facts. Use the default.")
    if settings.encoder and not row.encoder:
        raise InputError(f"the {name} system has no encoder. Drop --encoder, or use general.")
    own_encoder = row.encoder if shipped else row.encoder and trained_with
    settings = replace(
        settings,
        facts=tuple(dict.fromkeys([*kept, *settings.facts])),
        parser=settings.parser or info.get("parser"),
        encoder=settings.encoder or own_encoder or row.encoder,
    )
    model = Model(info | {"labels": labels}, settings)
    if not shipped:
        model._opened()  # A damaged model fails here, and not halfway through a file.
    return model


def chosen_name(model: StrPath | None) -> StrPath:
    return model or os.environ.get("ENTAILKIT_MODEL") or registry.DEFAULT


def load_model(
    model: StrPath | None = None,
    *,
    facts: StrPath | Iterable[Fact | tuple[str, str]] | None = None,
    parser: str | None = None,
    space: StrPath | None = None,
    encoder: StrPath | None = None,
) -> Model:
    """Open a model's folder, or "general", "accurate", "light", "hybrid" or "logic".

    With no model, it is ENTAILKIT_MODEL, or else "default": "general", for which "light" stands in
    if the encoder can't be had. `facts` is a file of facts, or pairs of terms of which the first
    entails the second. `parser` names a spaCy pipeline. `space` replaces the shipped word vectors,
    and `encoder` the model's own: "tuned", "small", "large", a Hugging Face name or a folder.
    """
    chosen = chosen_name(model)
    if is_shipped(chosen):
        name = registry.DEFAULT_MODEL if chosen == registry.DEFAULT else str(chosen)
    else:
        name = str(Path(chosen).absolute())
    settings = Settings(name, as_facts(facts), parser, absolute(space), encoder_name(encoder))
    try:
        opened = open_model(settings)
    except StoreError as error:
        if is_shipped(chosen) or Path(chosen).exists():
            raise
        names = ", ".join(name for name, row in SYSTEMS.items() if row.shipped)
        origin = "" if model else "ENTAILKIT_MODEL is "
        raise StoreError(f"{origin}{error} The shipped models are {names}.") from None
    opened._may_fall_back = chosen == registry.DEFAULT and encoder is None
    return opened
