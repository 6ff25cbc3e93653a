"""haLF's two systems (Ferrone and Zanzotto 2014): `rules` and `dst`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
from scipy import sparse

from entailkit._io.store import Folder
from entailkit._runtime.progress import log, progress
from entailkit.errors import InputError
from entailkit.kernels import (
    BothSidesKernel,
    DistributedSmoothedKernel,
    Kernel,
    RuleKernel,
    SmoothedTreeKernel,
    TokenSimilarityKernel,
)
from entailkit.kernels.base import Encoded, KernelSum
from entailkit.kernels.fragments import Fragment, small_fragments, small_rules
from entailkit.lexicon.vectors import TableVectors, WordVectors, spacy_vectors
from entailkit.recognizers.sentences import kernel_machines
from entailkit.recognizers.sentences.base import (
    Rule,
    SentenceRecognizer,
    Stored,
    TextPair,
    explanation,
    lead,
    strongest,
    weightiest,
)
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.verdict import Evidence, Verdict
from entailkit.syntax.tokens import Text

_DEFAULT_COSTS = {"rules": 3.0, "dst": 1.0}
_DECAYS = (0.2, 0.4, 0.7)
_BLOCK = 4096
# A fragment in a smaller share of the model's pairs is left out of the list of rules.
_COMMON = 0.005


def half_kernel(system: str, options: TrainingOptions, vectors: WordVectors | None) -> KernelSum:
    trees: Kernel
    if system == "rules":
        trees = RuleKernel(
            options.decay,
            links=options.links,
            max_variables=options.max_variables,
            normalize=options.normalize,
        )
    elif options.distributed:
        trees = BothSidesKernel(
            DistributedSmoothedKernel(
                options.dimension,
                options.decay,
                operator=options.operator,
                vectors=vectors,
                normalize=options.normalize,
                seed=options.seed,
            )
        )
    else:
        trees = BothSidesKernel(
            SmoothedTreeKernel(options.decay, vectors=vectors, normalize=options.normalize)
        )
    return KernelSum(trees, TokenSimilarityKernel())


def fit_half(
    system: str,
    pairs: Sequence[TextPair],
    y: np.ndarray,
    options: TrainingOptions,
    vectors: WordVectors | None,
) -> tuple[kernel_machines.Fit, TrainingOptions]:
    if options.distributed and options.solver == "linear":
        log.info("The linear solver uses the exact smoothed kernel, which is faster at this size.")
        options = replace(options, distributed=False)
    if options.tune:
        options = kernel_machines.tune(
            [replace(options, decay=decay) for decay in _DECAYS],
            lambda candidate, rows: half_kernel(system, candidate, vectors)(
                [pairs[r] for r in rows]
            ),
            y,
        )
    C = options.C or _DEFAULT_COSTS[system]
    kernel = half_kernel(system, options, vectors)
    if options.solver == "exact":
        return kernel_machines.fit_exact(kernel(pairs), y, C, options.seed), replace(options, C=C)
    landmarks = kernel_machines.sample(y, options.landmarks, options.seed)
    anchors, starts = kernel.encode([pairs[row] for row in landmarks]), range(0, len(y), _BLOCK)
    blocks = (
        kernel(pairs[start : start + _BLOCK], anchors)
        for start in progress(starts, "Features", len(starts), "blocks")
    )
    return kernel_machines.fit_linear(landmarks, blocks, kernel(anchors), y, C)[0], replace(
        options, C=C
    )


class HalfRecognizer(SentenceRecognizer):
    """Keeps its support pairs, parsed, and so holds sentences of its training data."""

    def __init__(
        self,
        system: str,
        labels: Sequence[str],
        kernel: KernelSum,
        support: Sequence[TextPair],
        weights: np.ndarray,
        intercept: np.ndarray,
        pipeline: str | None,
    ) -> None:
        if weights.shape != (len(support), len(labels)):
            raise ValueError("the weights do not fit the support pairs")
        self.system, self.labels, self.pipeline = system, tuple(labels), pipeline
        self.kernel, self.support, self.weights, self.intercept = (
            kernel,
            support,
            weights,
            intercept,
        )

    @cached_property
    def _encoded(self) -> Encoded:
        return self.kernel.encode(self.support)

    def decide_parsed(self, pairs: Sequence[TextPair], explain: bool) -> list[Verdict]:
        scores = self.kernel(pairs, self._encoded) @ self.weights + self.intercept
        return [
            self._statistical(
                logits,
                explanation(pair, evidence=self._evidence(pair, logits)) if explain else None,
            )
            for pair, logits in zip(pairs, scores, strict=True)
        ]

    def _evidence(self, pair: TextPair, logits: np.ndarray) -> tuple[Evidence, ...]:
        contrast = lead(logits)
        pull, trees = self.weights @ contrast, self.kernel.first
        similarity = self.kernel.second([pair], self._encoded.parts[1])[0] @ pull
        parts = [("token similarity, with the prior", similarity + self.intercept @ contrast)]
        if isinstance(trees, RuleKernel):
            length = self._lengths(trees.encode([pair]))[0]
            own = self._fragments(pair)
            names, weights = self._rule_weights(*({f.shape for f in side} for side in own))
            pulls = dict(zip(names, weights @ contrast / length, strict=True))
            found = small_rules(*own).items()
            parts += [(rule, count * pulls[rule]) for (rule, _), count in found if rule in pulls]
            return weightiest(parts, logits @ contrast, "all other rules")
        assert isinstance(trees, BothSidesKernel)
        premises = trees.kernel([pair[0]], self._encoded.parts[0].parts[0])[0] @ pull
        parts.append(("the premise's tree", premises))
        return weightiest(parts, logits @ contrast, "the hypothesis's tree")

    def _lengths(self, encoded: Encoded) -> np.ndarray:
        rules = self.kernel.first
        return rules.lengths(encoded) if rules.normalize else np.ones(len(encoded))

    def _fragments(self, pair: TextPair) -> tuple[list[Fragment], list[Fragment]]:
        first, second = self.kernel.first.variables(*pair)
        return small_fragments(pair[0], first), small_fragments(pair[1], second)

    @cached_property
    def _support_fragments(self) -> list[tuple[list[Fragment], list[Fragment]]]:
        return [self._fragments(pair) for pair in self.support]

    def _rule_weights(self, left: set[str], right: set[str]) -> tuple[list[str], np.ndarray]:
        """The small rules made of these shapes, and what each adds to the logits, unnormalised."""
        numbers: dict[str, int] = {}
        columns, values, starts = [], [], [0]
        for a, b in self._support_fragments:
            found = small_rules(
                [f for f in a if f.shape in left], [f for f in b if f.shape in right]
            )
            columns += [numbers.setdefault(rule, len(numbers)) for rule, _ in found]
            values += [count * self.kernel.first.decay**size for (_, size), count in found.items()]
            starts.append(len(columns))
        uses = sparse.csr_array((values, columns, starts), (len(self.support), len(numbers)))
        lengths = self._lengths(self._encoded.parts[0])
        return list(numbers), uses.T @ (self.weights / lengths[:, None])

    def rules(self, top: int) -> list[Rule]:
        if self.system != "rules":
            raise InputError("a dst model learns no rules. Train one with --system rules.")
        seen = Counter(s for a, b in self._support_fragments for s in {f.shape for f in (*a, *b)})
        common = {shape for shape, count in seen.items() if count >= _COMMON * len(self.support)}
        names, weights = self._rule_weights(common, common)
        weights /= np.median(self._lengths(self._encoded.parts[0]))
        # Pairs of bare words weigh most, and would crowd out the rules with variables.
        bound = np.array([":X" in name for name in names], bool)
        found = [
            rule
            for rows, count in ((bound, top - top // 2), (~bound, top // 2))
            for rule in strongest(list(compress(names, rows)), weights[rows], self.labels, count)
        ]
        return sorted(found, key=lambda rule: (self.labels.index(rule.label), -rule.weight))

    def stored(self) -> Stored:
        support = [[text.to_json() for text in pair] for pair in self.support]
        arrays = {"weights": self.weights, "intercept": self.intercept}
        stored = Stored({}, arrays, {"support": support})
        # A space's words are copied in, so that the model outlives the space.
        if isinstance(
            table := self.kernel.get_params().get("first__kernel__vectors"), TableVectors
        ):
            stored.arrays["word_vectors"], stored.documents["words"] = table.matrix, table.names
        return stored

    @classmethod
    def from_folder(cls, folder: Folder, pipeline: str | None) -> HalfRecognizer:
        system, options = folder.info["system"], TrainingOptions(**folder.info["options"])
        vectors: WordVectors | None = None
        if folder.has("word_vectors"):
            vectors = TableVectors(folder.document("words"), folder.array("word_vectors"))
        elif system == "dst":
            vectors = spacy_vectors(pipeline)
        return cls(
            system,
            folder.info["labels"],
            half_kernel(system, options, vectors),
            [(Text.from_json(a), Text.from_json(b)) for a, b in folder.document("support")],
            folder.array("weights"),
            folder.array("intercept"),
            pipeline,
        )
