"""The alignment of two texts as evidence: its measures, and the edits between the texts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log1p

import numpy as np

from entailkit.lexicon.alignment import NEGATIONS, RELATIONS, Alignment, align
from entailkit.lexicon.similarity import coverages
from entailkit.lexicon.vectors import WordVectors, spacy_vectors, unit_vectors
from entailkit.lexicon.wordnet import WORD_CLASS_OF_POS
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.verdict import Explain
from entailkit.syntax.document import Document, Token
from entailkit.syntax.usage import english_usage

_CLASSES = {"NOUN": "nouns", "PROPN": "names", "VERB": "verbs", "ADJ": "adjectives"}
_CLASSES |= {"ADV": "adverbs", "NUM": "numbers"}
_ROLES = {"nsubj": "subject", "dobj": "object", "nsubjpass": "object"}
_UNINFORMATIVE = frozenset(["a", "an", "the", "be"])
# Past this many, the words that differ are a rewrite and not a list of replacements.
_MAX_REPLACEMENTS, _MAX_LISTED_EDITS = 12, 8


def _role(text: Document, token: Token) -> tuple[str, Token] | None:
    """Whether the word is a subject or an object, and of which verb, undoing the passive."""
    head = text.tokens[token.head]
    if token.dep in _ROLES:
        return _ROLES[token.dep], head
    if token.dep == "pobj" and head.dep == "agent":
        return "subject", text.tokens[head.head]
    for dependent in text.dependents[token.position] if token.dep == "attr" else ():
        if dependent.dep == "acl":  # "There is a dog running."
            return "subject", dependent
    return None


def _governor(text: Document, token: Token) -> Token:
    head = text.tokens[token.head]
    return text.tokens[head.head] if head.pos == "ADP" else head


def _structure(premise: Document, hypothesis: Document, alignment: Alignment) -> dict[str, float]:
    partner = {link.hypothesis.position: link.premise.position for link in alignment.links}
    counts: Counter[str] = Counter()
    for first, second, _ in alignment.links:
        before, after = _role(premise, first), _role(hypothesis, second)
        if before and after:
            counts[f"{after[0]}s kept" if before[0] == after[0] else "roles swapped"] += 1
        elif after:
            counts["roles gained"] += 1
        mine, theirs = _governor(hypothesis, second), _governor(premise, first)
        if mine is not second and mine.position in partner:
            same = partner[mine.position] == theirs.position
            counts["attachments kept" if same else "attachments moved"] += 1
    order = [partner[position] for position in sorted(partner)]
    counts["order changes"] = sum(map(int.__gt__, order, order[1:]))
    for token in alignment.added:
        if token.position not in partner:
            if role := _role(hypothesis, token):
                counts[f"new {role[0]}s"] += 1
            counts["new main verbs"] += token.dep == "ROOT"
    names = ["subjects kept", "objects kept", "roles swapped", "roles gained", "attachments moved"]
    names += ["order changes", "new subjects", "new objects", "new main verbs"]
    attachments = counts["attachments kept"] + counts["attachments moved"]
    return {name: log1p(counts[name]) for name in names} | {
        "share of attachments kept": (counts["attachments kept"] + 1) / (attachments + 1),
        "spread of the matched words": log1p(max(order) - min(order) + 1 - len(order))
        if order
        else 0,
    }


def _unmatched(
    side: str, words: list[Token], linked: set[int], cosines: list[float]
) -> dict[str, float]:
    idf = english_usage().idf
    loose = [
        (t, cosine) for t, cosine in zip(words, cosines, strict=True) if t.position not in linked
    ]
    classes = [token.pos for token, _ in loose]
    measures = {f"{side} {name}": log1p(classes.count(pos)) for pos, name in _CLASSES.items()}
    measures[f"{side} words"] = log1p(len(words))
    measures[f"{side} words with no relation"] = log1p(len(loose))
    measures[f"no {side} word without a relation"] = float(not loose)
    measures[f"novelty of {side} words"] = log1p(sum(idf(t.lemma) * (1 - c) for t, c in loose))
    measures[f"lowest cosine of {side} words"] = min(cosines, default=1.0)
    measures[f"mean cosine of {side} words"] = sum(cosines) / len(cosines) if cosines else 1.0
    return measures


def _best_cosines(alignment: Alignment, vectors: WordVectors) -> tuple[list[float], list[float]]:
    dropped, added = alignment.dropped, alignment.added
    if not dropped or not added:
        return [0.0] * len(dropped), [0.0] * len(added)
    words = [(token.lemma, WORD_CLASS_OF_POS.get(token.pos, "")) for token in dropped + added]
    rows = unit_vectors(vectors, words)
    cosines = np.minimum(rows[: len(dropped)] @ rows[len(dropped) :].T, 1)
    return cosines.max(axis=1).tolist(), cosines.max(axis=0).tolist()


def _lemmas(text: Document) -> list[str]:
    return [t.lemma for t in text.tokens if t.pos != "PUNCT" and t.lemma not in _UNINFORMATIVE]


def _edits(first: list[str], second: list[str], alignment: Alignment, context: str) -> list[str]:
    old, new = set(first), set(second)
    dropped, added = sorted(old - new), sorted(new - old)
    edits = []
    if len(dropped) <= _MAX_LISTED_EDITS:
        edits += [f"X {lemma} → X" for lemma in dropped]
        edits += [f"X [{token.dep}] → X" for token in alignment.dropped]
    if len(added) <= _MAX_LISTED_EDITS:
        edits += [f"X → X {lemma}" for lemma in added]
        edits += [f"X → X [{token.dep}]" for token in alignment.added]
    edits = [edit + context for edit in edits]
    before, after = ([w for w in side if w not in NEGATIONS] for side in (dropped, added))
    if len(before) * len(after) <= _MAX_REPLACEMENTS:
        edits += [f"X {a} → X {b}" for a in before for b in after]
    return edits


def _finding(premise: Document, hypothesis: Document, vectors: WordVectors) -> Finding:
    alignment = align(premise, hypothesis)
    first, second = _lemmas(premise), _lemmas(hypothesis)
    old, new = set(first), set(second)
    negated, negates = not old.isdisjoint(NEGATIONS), not new.isdisjoint(NEGATIONS)
    bigrams = set(pairwise(second))
    shared_bigrams = bigrams.intersection(pairwise(first))
    prepositions = [
        {t.lemma for t in text.tokens if t.pos == "ADP"} for text in (premise, hypothesis)
    ]
    relations = [link.relation for link in alignment.links]
    forward, backward = coverages(premise, hypothesis)
    measures = {
        "hypothesis covered by the premise": forward,
        "premise covered by the hypothesis": backward,
        "negation in the premise": float(negated),
        "negation in the hypothesis": float(negates),
        "negation on one side only": float(negated != negates),
        "premise length": log1p(len(first)),
        "hypothesis length": log1p(len(second)),
        "share of the hypothesis's words in the premise": len(old & new) / max(len(new), 1),
        "share of the premise's words in the hypothesis": len(old & new) / max(len(old), 1),
        "share of the hypothesis's word pairs in the premise": (
            (len(shared_bigrams) + 0.5) / (len(bigrams) + 0.5)
        ),
        "dropped prepositions": log1p(len(prepositions[0] - prepositions[1])),
        "added prepositions": log1p(len(prepositions[1] - prepositions[0])),
    }
    measures |= {f"{relation} words": log1p(relations.count(relation)) for relation in RELATIONS}
    dropped_cosines, added_cosines = _best_cosines(alignment, vectors)
    kin = [link for link in alignment.links if link.relation != "sibling"]
    measures |= _unmatched(
        "dropped", alignment.dropped, {k[0].position for k in kin}, dropped_cosines
    )
    measures |= _unmatched("added", alignment.added, {k[1].position for k in kin}, added_cosines)
    measures |= _structure(premise, hypothesis, alignment)
    context = " (one side negated)" if negated != negates else ""
    edits = tuple(dict.fromkeys(_edits(first, second, alignment, context)))
    note = f"{len(alignment.links)} words linked, {len(alignment.added)} new in the hypothesis"
    return Finding(measures, note=note, edits=edits)


class AlignmentEvidence(EvidenceSource):
    name = "alignment"

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        vectors = spacy_vectors(self.settings.parser)
        return [_finding(*pair, vectors) for pair in pairs]
