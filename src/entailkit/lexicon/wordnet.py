"""WordNet 3.0, from a compact index. A sense is the number of its synset."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from typing import Literal, TypeAlias

import numpy as np

from entailkit._io.files import DATA_FOLDER, StrPath
from entailkit._io.store import open_folder
from entailkit._runtime.once import once, once_property
from entailkit.errors import UnknownWordError, excerpt

KIND, VERSION = "WordNet index", 1
WORD_CLASSES = "nvar"  # Noun, verb, adjective, adverb.
WORD_CLASS_OF_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
Pointer: TypeAlias = Literal["hypernym", "antonym", "similar", "entails", "derived", "part_of"]

_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_REPLACEMENTS = {
    word_class: [rule.split(":") for rule in rules.split()]
    for word_class, rules in _ENDINGS.items()
}
_CACHED_WORDS = 30_000


class _Lists:
    """Many short lists of numbers, stored end to end."""

    def __init__(self, lengths: np.ndarray, values: np.ndarray) -> None:
        # Memory views, because they give plain numbers much faster than arrays do.
        self.starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]).data
        self.values = values.data

    def __getitem__(self, index: int) -> list[int]:
        return self.values[self.starts[index] : self.starts[index + 1]].tolist()


def _similarity(left: dict[int, float], right: dict[int, float]) -> float:
    best = inf
    if len(left) > len(right):
        left, right = right, left
    for sense in left:
        if sense in right and (distance := left[sense] + right[sense]) < best:
            best = distance
    return 1 / (1 + best)


class WordNet:
    """Lemmas are in lower case, with spaces between words. A word class is n, v, a or r.

    >>> wordnet = WordNet.load()
    >>> wordnet.base_forms("geese", "n")
    ['goose']
    >>> wordnet.senses("animal", "n")[0] in wordnet.ancestors(wordnet.senses("dog", "n")[0])
    True
    """

    def __init__(self, path: StrPath) -> None:
        self._folder = open_folder(path, KIND, VERSION)
        self._names: list[str] = []
        self._entries: dict[str, dict[str, int]] = {}
        for word_class, joined in self._folder.document("lemmas").items():
            names = joined.split("|")
            numbers = range(len(self._names), len(self._names) + len(names))
            self._entries[word_class] = dict(zip(names, numbers, strict=True))
            self._names += names
        self._lists = cache(once(self._read_lists))  # The outer one is faster, and takes no lock.
        self._senses = self._lists("senses")
        self._hypernyms = self._lists("hypernym")
        self._information = self._folder.array("information").data
        self._subsumers = lru_cache(_CACHED_WORDS)(self._find_subsumers)
        self._ancestors = lru_cache(_CACHED_WORDS // 3)(self._find_ancestors)

    @staticmethod
    @once
    def load() -> WordNet:
        """The shipped index."""
        return WordNet(DATA_FOLDER / "wordnet")

    def lemmas(self, word_class: str) -> list[str]:
        return list(self._entries[word_class])

    def knows(self, lemma: str, word_class: str) -> bool:
        return lemma in self._entries[word_class]

    def base_forms(self, word: str, word_class: str) -> list[str]:
        """The lemmas that a word may be a form of, itself first."""
        word = word.lower().replace("_", " ")
        forms = [word, *self._exceptions[word_class].get(word, ())]
        for ending, replacement in _REPLACEMENTS[word_class]:
            if word.endswith(ending) and not (ending == "s" and word.endswith("ss")):
                forms.append(word[: -len(ending)] + replacement)
        return [form for form in dict.fromkeys(forms) if form in self._entries[word_class]]

    def senses(self, lemma: str, word_class: str) -> list[int]:
        """The lemma's senses, commonest first. Empty if it has none in this class."""
        entry = self._entries[word_class].get(lemma)
        return [] if entry is None else self._senses[entry]

    def tag_counts(self, lemma: str, word_class: str) -> list[int]:
        """How often each of `senses` was seen in WordNet's sense-tagged texts."""
        entry = self._entries[word_class].get(lemma)
        return [] if entry is None else self._lists("tag_counts")[entry]

    def words(self, sense: int) -> list[str]:
        return [self._names[entry] for entry in self._lists("words")[sense]]

    def related(self, sense: int, pointer: Pointer) -> list[int]:
        """The senses one pointer away. An instance's class counts as its hypernym."""
        return self._lists(pointer)[sense]

    def ancestors(self, sense: int) -> dict[int, int]:
        """The sense and all above it, each with its least number of steps up. Do not change it."""
        return self._ancestors(sense)

    def lexicographer_file(self, sense: int) -> int:
        """WordNet's broad class by number: 5 is animals, 6 artifacts, 18 persons, and so on."""
        return int(self._lexicographer_files[sense])

    def information_content(self, sense: int) -> float:
        return self._information[sense]

    def jiang_conrath(self, first: str, second: str, word_class: str = "n") -> float:
        """Similarity of two nouns or verbs in their closest senses: 1 / (1 + distance).

        The distance is IC(a) + IC(b) − 2·IC(lowest common subsumer) (Jiang and Conrath 1997).

        >>> WordNet.load().jiang_conrath("car", "automobile")
        1.0
        """
        return _similarity(self._subsumers(first, word_class), self._subsumers(second, word_class))

    def best_jiang_conrath(
        self, words: Sequence[str], others: Sequence[str], word_class: str
    ) -> list[float]:
        """Each word's greatest similarity to any of `others`, in time linear in both."""
        tables = [self._subsumers(other, word_class) for other in others]
        if len(words) > 4 and len(others) > 4:
            merged: dict[int, float] = {}
            for table in tables:
                merged |= {s: added for s, added in table.items() if added < merged.get(s, inf)}
            tables = [merged]
        own = [self._subsumers(word, word_class) for word in words]
        return [max([_similarity(mine, table) for table in tables], default=0.0) for mine in own]

    def _read_lists(self, name: str) -> _Lists:
        lengths = "senses" if name == "tag_counts" else name
        return _Lists(self._folder.array(f"{lengths}_lengths"), self._folder.array(name))

    @once_property
    def _exceptions(self) -> dict[str, dict[str, list[str]]]:
        return self._folder.document("exceptions")

    @once_property
    def _lexicographer_files(self) -> np.ndarray:
        return self._folder.array("lexicographer_files")

    def _find_ancestors(self, sense: int) -> dict[int, int]:
        steps = {sense: 0}
        queue = [sense]
        for below in queue:  # Grows while it is read.
            for above in self._hypernyms[below]:
                if above not in steps:
                    steps[above] = steps[below] + 1
                    queue.append(above)
        return steps

    def _find_subsumers(self, word: str, word_class: str) -> dict[int, float]:
        """For each sense above the word, the least information that the word adds to it.

        The key -1 is a root above all senses, which verbs lack.
        """
        senses = self.senses(word, word_class) if word_class in ("n", "v") else []
        if not senses and word_class in ("n", "v"):
            forms = self.base_forms(word, word_class)
            senses = [sense for form in forms for sense in self.senses(form, word_class)]
        if not senses:
            raise UnknownWordError(
                f"WordNet has no {excerpt(word)} of class {word_class!r}. Give a noun or a verb."
            )
        information = self._information
        senses.sort(key=information.__getitem__)
        added: dict[int, float] = {-1: information[senses[0]]}
        starts, parents = self._hypernyms.starts, self._hypernyms.values
        for sense in senses:
            own, queue = information[sense], [sense]
            for above in queue:  # Grows while it is read.
                if above not in added:
                    added[above] = own - information[above]
                    if (start := starts[above]) + 1 == (end := starts[above + 1]):
                        queue.append(parents[start])  # The usual case, and faster than a slice.
                    else:
                        queue += parents[start:end]
        return added
