"""A model learned from pairs of words, as a recognizer."""

from __future__ import annotations

from typing import Any, Self

from entailkit._io.files import StrPath
from entailkit._io.store import Folder
from entailkit.datasets.pairs import Pair
from entailkit.errors import InputError
from entailkit.recognizers import lexical
from entailkit.recognizers.lexical import LexicalModel
from entailkit.recognizers.registry import System
from entailkit.recognizers.sentences.base import Examples, RawPairs, Recognizer, Rule
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Explain, Level, Verdict


class WordPairRecognizer(Recognizer):
    def __init__(self, system: System, model: LexicalModel) -> None:
        self.system, self.model, self.labels = system, model, model.labels

    @classmethod
    def open(cls, system: System, settings: Settings, folder: Folder) -> Self:
        return cls(system, LexicalModel.from_folder(folder, settings.space))

    @classmethod
    def fit(
        cls, system: System, settings: Settings, examples: Examples, options: TrainingOptions
    ) -> tuple[Self, dict[str, Any]]:
        labelled = zip(examples.pairs, examples.gold, strict=True)
        pairs = [Pair(*pair, label) for pair, label in labelled]
        model = lexical.train_lexical(pairs, space=settings.space, seed=options.seed)
        return cls(system, model), model.info

    def decide(
        self, pairs: RawPairs, *, level: Level | None = None, explain: Explain = False
    ) -> list[Verdict]:
        return self.model.decide(pairs, level=level, explain=bool(explain))

    def rules(self, top: int) -> list[Rule]:
        raise InputError(
            "a model of word pairs learns no rules. See `entailkit experiment weights`."
        )

    def save(self, path: StrPath, info: dict[str, Any]) -> None:
        self.model.save(path)
