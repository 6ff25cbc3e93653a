"""A model: recognizers for one or all of the three levels, behind one interface."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, get_args

from entailkit._io.files import DATA_FOLDER, StrPath
from entailkit._io.store import Folder, open_folder, write_folder
from entailkit._runtime.executors import batches
from entailkit.datasets.pairs import LABELS
from entailkit.errors import InputError
from entailkit.logic import Fact, Knowledge, read_facts
from entailkit.recognizers.lexical import LexicalRecognizer, find_level
from entailkit.recognizers.verdict import Level, Verdict
from entailkit.syntax.parser import source_of

if TYPE_CHECKING:
    from entailkit.recognizers.sentences.base import Rule, SentenceRecognizer

KIND, FORMAT_VERSION = "model", 1
# These systems have the prover, reason at all three levels, and ship under their own names.
SHIPPED = ("default", "logic", "hybrid")
_SENTENCE_BATCH = 1024


class WordRecognizer(Protocol):
    def decide(
        self, pairs: Sequence[tuple[str, str]], *, level: Level | None = None, explain: bool = False
    ) -> list[Verdict]: ...


@dataclass(frozen=True)
class Source:
    """All that another process needs to open the same model."""

    model: str
    facts: tuple[Fact, ...] = ()
    parser: str | None = None
    space: str | None = None

    def knowledge(self) -> Knowledge:
        """What the prover knows: the facts, WordNet, and the word classifier for the rest."""
        return Knowledge(self.facts, LexicalRecognizer(space=self.space).guess)


def absolute(path: StrPath | None) -> str | None:
    return None if path is None else str(Path(path).absolute())


def as_facts(facts: StrPath | Iterable[Fact | tuple[str, str]] | None) -> tuple[Fact, ...]:
    if isinstance(facts, str | os.PathLike):
        return tuple(read_facts(facts))
    return tuple(Fact(*fact) for fact in facts or ())


class Model:
    """Made by `load_model` or `train`. `info` holds its settings and provenance."""

    def __init__(self, info: dict[str, Any], source: Source, recognizer: Any = None) -> None:
        self.info = info
        self.system: str = info["system"]
        self.labels: tuple[str, ...] = tuple(info["labels"])
        self._source, self._given = source, recognizer

    def __repr__(self) -> str:
        return f"<Model {self.system} of {', '.join(self.labels)}>"

    def check(
        self, premise: str, hypothesis: str, *, level: Level | None = None, explain: bool = False
    ) -> Verdict:
        """Decide one pair of words, phrases, texts or Penn trees. `level` is found if not given."""
        return self.check_all([(premise, hypothesis)], level=level, explain=explain)[0]

    def check_all(
        self, pairs: Iterable[tuple[str, str]], *, level: Level | None = None, explain: bool = False
    ) -> list[Verdict]:
        """Decide many pairs, much faster than one at a time. `predict` streams, on every core."""
        if level not in (None, *get_args(Level)):
            raise InputError(f"the level is {level!r}. Use word, phrase or sentence.")
        pairs = list(pairs)
        short: dict[int, tuple[str, str]] = {}
        for number, (premise, hypothesis) in enumerate(pairs):
            a, b = source_of(premise, "premise"), source_of(hypothesis, "hypothesis")
            if isinstance(a, str) and isinstance(b, str):
                if self._is_lexical(a, b, level):
                    short[number] = (a, b)
            elif self.system == "vectors" or level in ("word", "phrase"):
                raise InputError(
                    "trees are decided as sentences. Give the words, or use that level."
                )
        verdicts: dict[int, Verdict] = {}
        if short:
            found = self._words.decide(list(short.values()), level=level, explain=explain)
            verdicts.update(zip(short, found, strict=True))
        long = [number for number in range(len(pairs)) if number not in short]
        for batch in batches(long, _SENTENCE_BATCH):
            found = self._sentences.decide([pairs[number] for number in batch], explain=explain)
            verdicts.update(zip(batch, found, strict=True))
        return [verdicts[number] for number in range(len(pairs))]

    def rules(self, top: int = 10) -> list[Rule]:
        """The strongest rules that the model learned for each label."""
        if self.system == "vectors":
            raise InputError(
                "a model of word pairs learns no rules. See `entailkit experiment weights`."
            )
        return self._sentences.rules(top)

    def save(self, path: StrPath) -> None:
        """Write a folder of arrays and JSON, whole or not at all."""
        if self.system == "vectors":
            self._recognizer.save(path)
            return
        stored = self._sentences.stored()
        info = self.info | stored.info
        write_folder(path, KIND, FORMAT_VERSION, info, stored.arrays, stored.documents)

    def _is_lexical(self, premise: str, hypothesis: str, level: Level | None) -> bool:
        if self.system == "vectors":
            if level == "sentence":
                raise InputError("this model decides words and phrases. Drop --level sentence.")
            return True
        if self.system in SHIPPED and self.labels == LABELS:
            return (level or find_level(premise, hypothesis)) != "sentence"
        if level in ("word", "phrase"):
            raise InputError(f"this model decides sentences only. Drop --level {level}.")
        return False

    @cached_property
    def _words(self) -> WordRecognizer:
        if self.system == "vectors":
            return self._recognizer
        return LexicalRecognizer(Knowledge(self._source.facts), self._source.space)

    @property
    def _sentences(self) -> SentenceRecognizer:
        return self._recognizer

    @cached_property
    def _recognizer(self) -> Any:
        """Opened on first use, so that deciding two words never waits for the sentence model."""
        if self._given is not None:
            return self._given
        from entailkit.recognizers.opening import open_recognizer

        return open_recognizer(_folder_of(self._source.model), self.system, self._source)


def _folder_of(model: str) -> Folder:
    shipped = DATA_FOLDER / ("default" if model == "logic" else model)
    return open_folder(shipped if model in SHIPPED else model, KIND, FORMAT_VERSION)


def open_model(source: Source) -> Model:
    folder = _folder_of(source.model)
    with folder.reading():
        info = folder.info | ({"system": "logic"} if source.model == "logic" else {})
        kept = [Fact(*fact) for fact in info.get("facts", ())]
        parser = source.parser or info.get("parser")
        facts = tuple(dict.fromkeys([*kept, *source.facts]))
        model = Model(info, replace(source, facts=facts, parser=parser))
    if source.facts and model.system not in SHIPPED:
        raise InputError(f"the {model.system} system does not reason with facts. Use the default.")
    if model.system == "hybrid":
        from entailkit.recognizers.sentences.neural import require_neural

        require_neural()
    if source.model not in SHIPPED:
        _ = model._recognizer  # A damaged model fails here, and not halfway through a file.
    return model


def load_model(
    model: StrPath | None = None,
    *,
    facts: StrPath | Iterable[Fact | tuple[str, str]] | None = None,
    parser: str | None = None,
    space: StrPath | None = None,
) -> Model:
    """Open a model's folder, or a shipped one: "default", "logic" or "hybrid".

    `facts` is a file of facts, or pairs of terms of which the first entails the second. `parser`
    names a spaCy pipeline. `space` replaces the shipped word vectors.
    """
    if model is None or (isinstance(model, str) and model in SHIPPED):
        name = model or "default"
    else:
        name = str(Path(model).absolute())
    return open_model(Source(name, as_facts(facts), parser, absolute(space)))
