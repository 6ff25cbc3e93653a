"""Kernels between (premise, hypothesis) pairs: the terms of haLF's two systems."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from entailkit.errors import InputError
from entailkit.kernels.base import BlockKernel, Encoded, Kernel, as_list, check_decay
from entailkit.kernels.forest import Forest, plant, spans
from entailkit.kernels.unification import MAX_VARIABLES, shared_rules
from entailkit.lexicon.alignment import align
from entailkit.lexicon.similarity import token_similarity
from entailkit.syntax.document import Text
from entailkit.syntax.parser import shared_parser
from entailkit.syntax.usage import english_usage

TextPair: TypeAlias = tuple[Text, Text]
Variables: TypeAlias = tuple[dict[int, int], dict[int, int]]

_BLOCK_PAIRS, _BLOCK_WORDS = 512, 16_000
_LINKED_RELATIONS = {"lemma": {"same"}, "wordnet": {"same", "synonym", "broader"}}


def as_text_pairs(items: Iterable[Any]) -> list[TextPair]:
    """Pairs of Texts from pairs of Texts, raw sentences or Penn brackets."""
    pairs = as_list(items)
    if any(isinstance(pair, str | Text) or len(pair) != 2 for pair in pairs):
        raise InputError("this kernel takes (premise, hypothesis) pairs.")
    raw = [str(text) for pair in pairs for text in pair if not isinstance(text, Text)]
    parsed = iter(shared_parser().parse_all(raw) if raw else ())
    texts = [text if isinstance(text, Text) else next(parsed) for pair in pairs for text in pair]
    return list(zip(texts[::2], texts[1::2], strict=True))


@dataclass(frozen=True)
class _PairBlock:
    premises: Forest
    hypotheses: Forest

    def __len__(self) -> int:
        return len(self.premises)


class RuleKernel(BlockKernel):
    """FR: counts the rules with variables that two pairs share (Zanzotto and Dell'Arciprete 2009).

    A rule is a fragment of the premise with a fragment of the hypothesis, up to renaming of
    variables. Δ is the subset-tree recursion over tables from constraint to weight, and
    K = Σ W_premise[c]·W_hypothesis[c'] over the constraints whose union is one-to-one.

    Each link between content words is a variable: `links="lemma"` joins the same lemma, and
    `"wordnet"` also a synonym or a broader word. The work is exponential in the variables, so
    only the `max_variables` (at most 8) rarest linked words get one.
    """

    def __init__(
        self,
        decay: float = 0.4,
        *,
        links: str = "wordnet",
        max_variables: int = MAX_VARIABLES,
        normalize: bool = True,
    ) -> None:
        self.decay, self.links = decay, links
        self.max_variables, self.normalize = max_variables, normalize

    def variables(self, premise: Text, hypothesis: Text) -> Variables:
        """For each side, the variable on each linked word's position."""
        if self.links not in _LINKED_RELATIONS:
            raise InputError(f"links is {self.links!r}. Use 'lemma' or 'wordnet'.")
        if not 0 <= self.max_variables <= MAX_VARIABLES:
            raise InputError(f"max_variables is {self.max_variables}. Use 0 to {MAX_VARIABLES}.")
        idf, wanted = english_usage().idf, _LINKED_RELATIONS[self.links]
        links = [link for link in align(premise, hypothesis).links if link.relation in wanted]
        links.sort(key=lambda link: -idf(link.hypothesis.lemma))
        kept = list(enumerate(sorted(links[: self.max_variables])))
        return (
            {link.premise.position: variable for variable, link in kept},
            {link.hypothesis.position: variable for variable, link in kept},
        )

    def encode(self, items: Iterable[Any]) -> Encoded:
        pairs = as_text_pairs(items)
        blocks = []
        for run in spans([len(a) + len(b) for a, b in pairs], _BLOCK_PAIRS, _BLOCK_WORDS):
            texts = zip(*pairs[run], strict=True)
            variables = zip(*(self.variables(*pair) for pair in pairs[run]), strict=True)
            sides = zip(texts, variables, strict=True)
            blocks.append(_PairBlock(*(plant(side, variables=linked) for side, linked in sides)))
        return Encoded(blocks, len(pairs))

    def _block(self, left: _PairBlock, right: _PairBlock) -> np.ndarray:
        matches = left.premises.matches(right.premises), left.hypotheses.matches(right.hypotheses)
        return shared_rules(
            (left.premises.nodes, left.hypotheses.nodes),
            (right.premises.nodes, right.hypotheses.nodes),
            *zip(*matches, strict=True),
            check_decay(self.decay),
        )


class TokenSimilarityKernel(Kernel):
    """(WTS(a₁, b₁)·WTS(a₂, b₂) + 1)², with the weighted token similarity of each pair."""

    def __init__(self, *, symmetric: bool = False) -> None:
        self.symmetric = symmetric

    def encode(self, items: Iterable[Any]) -> Encoded:
        pairs = as_text_pairs(items)
        values = np.array([token_similarity(*pair, symmetric=self.symmetric) for pair in pairs])
        return Encoded([values], len(pairs))

    def _gram(self, left: Encoded, right: Encoded) -> np.ndarray:
        gram = np.outer(left.parts[0], right.parts[0])
        gram += 1
        return np.square(gram, out=gram)


class BothSidesKernel(Kernel):
    """k(a₁, a₂) + k(b₁, b₂): a tree kernel on the premises plus the same on the hypotheses."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel

    def encode(self, items: Iterable[Any]) -> Encoded:
        pairs = as_text_pairs(items)
        sides = [self.kernel.encode([pair[side] for pair in pairs]) for side in (0, 1)]
        return Encoded(sides, len(pairs))

    def _gram(self, left: Encoded, right: Encoded) -> np.ndarray:
        gram = self.kernel(left.parts[0], right.parts[0])
        gram += self.kernel(left.parts[1], right.parts[1])
        return gram
