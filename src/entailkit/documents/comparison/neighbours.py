"""An index that finds each statement's look-alikes, in time that grows with their number."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from entailkit.documents.comparison import wording
from entailkit.documents.terms import key_of, keys_of, words_of
from entailkit.logic import Knowledge
from entailkit.logic.english.modals import PARTICIPLES
from entailkit.logic.knowledge.facts import is_rule

_RAREST, _WINDOW = 6, 12
_UNTELLING = """least most more less than only never always need require longer later exceed minimum
maximum second minute hour day week month year hourly daily weekly monthly quarterly annually"""


class Keys:
    """The keys of a text that say what it is about: no amounts or modals, and synonyms as one."""

    def __init__(self, knowledge: Knowledge) -> None:
        groups = {**wording.ALIKE, **wording.OPPOSITES}
        alike = {key_of(w[0]): key_of(head) for w, head in groups.items() if len(w) == 1}
        self._alike = {key: alike.get(head, head) for key, head in alike.items()}
        self._untelling = {"", *map(key_of, [*_UNTELLING.split(), *PARTICIPLES])}
        self._implied: dict[str, set[str]] = defaultdict(set)
        for kind, members in wording.KINDS.items():
            for member in members:
                self._implied[key_of(member)].add(key_of(kind))
        for fact in knowledge.facts:
            first, second = (keys_of(side) - {"x", "y", "z"} for side in fact[:2])
            for key in first:
                self._implied[key] |= second
            for key in second if is_rule(fact) else ():
                self._implied[key] |= first

    def __call__(self, text: str) -> frozenset[str]:
        keys = {key_of(word) for word in words_of(text) if not word[0].isdigit()}
        keys = {key.removeprefix("un") if len(key) > 5 else key for key in keys - self._untelling}
        keys = {self._alike.get(key, key) for key in keys if not key[0].isdigit()} - {""}
        return frozenset(keys.union(*(self._implied.get(key, ()) for key in keys)))


class Neighbours:
    def __init__(self, keys: Sequence[frozenset[str]]) -> None:
        self._keys = keys
        self._counts = Counter(key for own in keys for key in own)
        self._weights = {key: math.log(2 + len(keys) / n) for key, n in self._counts.items()}
        self._sizes = [self._weight(own) for own in keys]

    def _weight(self, keys: Iterable[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, keys))

    def likeness(self, one: int, other: int) -> float:
        """The weight of their shared keys, as a share of the geometric mean of theirs."""
        shared = self._weight(self._keys[one] & self._keys[other])
        return shared and shared / math.sqrt(self._sizes[one] * self._sizes[other])

    def _near(self) -> Iterator[tuple[int, int]]:
        """Pairs that share a rare key or two keys. In a long list, only those that sort close."""
        ranked = [
            sorted(
                (key for key in own if self._counts[key] > 1), key=lambda k: (self._counts[k], k)
            )
            for own in self._keys
        ]
        lists = defaultdict(list)
        for number in sorted(range(len(ranked)), key=ranked.__getitem__):
            rarest = ranked[number][:_RAREST]
            for entry in (*combinations(rarest, 1), *combinations(rarest, 2)):
                lists[entry].append(number)
        for numbers in lists.values():
            for at, one in enumerate(numbers):
                for other in numbers[at + 1 : at + 1 + _WINDOW]:
                    yield (one, other) if one < other else (other, one)

    def pairs(
        self, least: float, each: int, wanted: Callable[[int, int], bool] | None = None
    ) -> dict[tuple[int, int], float]:
        """For every text, the `each` likest others that reach `least`, with their likeness."""
        best: dict[int, list[tuple[float, int, int, int]]] = defaultdict(list)
        for one, other in self._near():
            if (wanted and not wanted(one, other)) or (score := self.likeness(one, other)) < least:
                continue
            entry = score, one - other, one, other
            for heap in (best[one], best[other]):
                if entry not in heap:
                    (heapq.heappush if len(heap) < each else heapq.heappushpop)(heap, entry)
        return dict(sorted(((a, b), score) for heap in best.values() for score, _, a, b in heap))


def mutual(pairs: Mapping[tuple[int, int], float], each: int) -> dict[tuple[int, int], bool]:
    """The pairs in which both texts have the other among their `each` likest.

    The value is whether it is the very likest for one of them.
    """
    seen, kept = Counter[int](), {}
    for pair in sorted(pairs, key=pairs.__getitem__, reverse=True):
        seen.update(pair)
        if max(seen[number] for number in pair) <= each:
            kept[pair] = min(seen[number] for number in pair) == 1
    return kept
