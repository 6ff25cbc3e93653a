"""Teaching the corpus tagger to imitate spaCy, and measuring how well it does."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from entailkit._runtime.progress import progress
from entailkit.syntax.tagger.lemmas import INFLECTED_TAGS, regular_lemma
from entailkit.syntax.tagger.model import TaggerModel
from entailkit.syntax.tagger.perceptron import HASH_BITS, MAX_LABELS, PADDING, train_pass, traits
from entailkit.syntax.tagger.tagging import LINE_BREAK, CorpusTagger

PASSES, MARGIN, DROPOUT = 10, 20.0, 0.15
KEPT_WEIGHTS = 520_000
_MAX_FEATURES = 1_500_000
# A form seen this often, and with one label this regularly, is not put to the perceptron.
_FIXED_COUNT, _FIXED_SHARE = 30, 0.995
_BREAK_LABEL = ("_SP", "SPACE")
# spaCy takes these to other words that happen to exist ("specie", "leave", "well").
_MENDED = {
    ("species", "NNS"): "species", ("leaves", "NNS"): "leaf", ("bases", "NNS"): "base",
    ("axes", "NNS"): "axis", ("dice", "NNS"): "dice", ("data", "NNS"): "data",
    ("media", "NNS"): "media", ("bacteria", "NNS"): "bacterium", ("better", "JJR"): "good",
    ("best", "JJS"): "good",
}  # fmt: skip
_DICTIONARY_CLASSES = {"N": "noun", "V": "verb", "J": "adj"}


class TaughtToken(NamedTuple):
    offset: int
    form: str
    tag: str
    pos: str
    lemma: str


Lesson: TypeAlias = tuple[str, list[TaughtToken]]


def annotate(paragraphs: Sequence[str], pipeline: Any) -> Iterator[Lesson]:
    documents = pipeline.pipe(paragraphs, batch_size=32)
    for document in progress(documents, "Tagging with spaCy", len(paragraphs), "paragraphs"):
        tokens = (token for token in document if not token.is_space)
        yield document.text, [TaughtToken(t.idx, t.text, t.tag_, t.pos_, t.lemma_) for t in tokens]


def _label(token: TaughtToken) -> tuple[str, str]:
    return (".", "PUNCT") if token.pos == "PUNCT" else (token.tag, token.pos)


def _fixed_labels(tokens: Sequence[TaughtToken], numbers: dict[tuple[str, str], int]) -> dict:
    totals = Counter(token.form for token in tokens)
    return {LINE_BREAK: 0} | {
        form: numbers[label]
        for (form, label), count in Counter((t.form, _label(t)) for t in tokens).items()
        if count >= max(_FIXED_COUNT, _FIXED_SHARE * totals[form]) and label in numbers
    }


def _pruned(slots: np.ndarray, averages: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys of the features that have one of the largest weights, and those as 8 bits."""
    sizes = np.abs(averages[averages != 0])
    floor = np.sort(sizes)[-KEPT_WEIGHTS:][0]
    keys = np.flatnonzero(slots)
    keys = keys[(np.abs(averages) > floor).any(axis=1)[slots[keys]]]
    kept = averages[slots[keys]]
    weights = np.zeros((len(keys) + 1, MAX_LABELS), np.int8)
    weights[1:, : kept.shape[1]] = np.rint(kept * (np.abs(kept) > floor) * (127 / sizes.max()))
    return keys, weights


def train_model(lessons: Sequence[Lesson], *, seed: int = 0) -> TaggerModel:
    taught = [token for _, tokens in lessons for token in tokens]
    common = Counter(map(_label, taught)).most_common(MAX_LABELS - 1)
    labels = [_BREAK_LABEL, *(label for label, _ in common)]
    numbers = {label: number for number, label in enumerate(labels)}
    commonest = {pos: numbers[tag, pos] for tag, pos in reversed(labels)}
    fixed = _fixed_labels(taught, numbers)

    forms = {LINE_BREAK: 0}
    encoded = []
    for _, tokens in lessons:
        gold = (numbers.get(_label(token), commonest.get(token.pos, 1)) for token in tokens)
        known = (forms.setdefault(token.form, len(forms)) for token in tokens)
        encoded.append(np.array([*zip(known, gold, strict=True), (0, 0)], np.int32))
    spellings = np.array([traits(form) for form in forms], np.uint32)
    fixed_array = np.array([fixed.get(form, -1) for form in forms], np.int8)

    random = np.random.default_rng(seed)
    slots = np.zeros(2**HASH_BITS, np.uint32)
    shape = (min(_MAX_FEATURES, 30 * len(taught)), len(labels))
    weights, averages = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    padding = np.zeros((PADDING, 2), np.int32)
    for done in progress(range(PASSES), "Training the tagger", PASSES, "passes"):
        shuffled = [encoded[number] for number in random.permutation(len(encoded))]
        stream, answers = np.concatenate([padding, *shuffled, padding]).T.copy()
        remaining = (1 - done / PASSES, 1 - (done + 1) / PASSES)
        state = (slots, weights, averages)
        train_pass(
            spellings, fixed_array, stream, answers, *state, remaining, MARGIN, DROPOUT, random
        )
    return TaggerModel(labels, *_pruned(slots, averages), fixed)


def _spacy_lemmas(
    model: TaggerModel, texts: Iterable[str], pipeline: Any
) -> dict[tuple[str, str], str]:
    """What spaCy's lemmatiser makes of each inflected (word, tag) that `texts` have twice."""
    from spacy.tokens import Doc

    tagger = CorpusTagger(model)
    seen: Counter[tuple[str, str]] = Counter()
    for text in texts:
        pairs, tokens, _ = tagger.label(text)
        for (form, label), count in zip(pairs, np.bincount(tokens).tolist(), strict=True):
            if model.labels[label][0] in INFLECTED_TAGS and form.isalpha():
                seen[form.lower(), model.labels[label][0]] += count
    ruler, lemmatizer = map(pipeline.get_pipe, ("attribute_ruler", "lemmatizer"))
    return {
        (word, tag): lemmatizer(ruler(Doc(pipeline.vocab, words=[word], tags=[tag])))[0].lemma_
        for (word, tag), count in seen.items()
        if count > 1
    }


def learn_lemmas(
    model: TaggerModel, lessons: Sequence[Lesson], texts: Iterable[str], pipeline: Any
) -> None:
    """List where spaCy departs from the regular rules, in the lessons and for words of `texts`."""
    index = pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    dictionary = {letter: set(index[name]) for letter, name in _DICTIONARY_CLASSES.items()}
    lemmas = {
        (word, "NNS"): word
        for word in dictionary["N"]
        if word.isalpha() and regular_lemma(word, "NNS") not in dictionary["N"]
    }
    lemmas |= _spacy_lemmas(model, texts, pipeline)
    taught = Counter(
        (token.form.lower(), _label(token)[0], token.lemma)
        for _, tokens in lessons
        for token in tokens
        if token.pos != "PROPN"
    )
    lemmas |= {(word, tag): lemma for (word, tag, lemma), _ in reversed(taught.most_common())}
    irregular: dict[str, dict[str, str]] = defaultdict(dict)
    for (word, tag), lemma in sorted((lemmas | _MENDED).items()):
        regular = regular_lemma(word, tag)
        if tag in INFLECTED_TAGS and lemma not in dictionary[tag[0]]:
            # spaCy guessed, as it does "rhinocero" and "unimpresse".
            lemma = word if word in dictionary[tag[0]] else regular
        elif lemma != "I" and lemma.lower() == word:
            lemma = word
        if lemma != regular:
            irregular[tag][word] = lemma
    model.lemmas = dict(irregular)


def agreement(tagger: CorpusTagger, lessons: Sequence[Lesson]) -> dict[str, float]:
    """The shares of spaCy's tokens that the tagger splits alike, and also tags and lemmatises."""
    hits: Counter[str] = Counter()
    text = "\n".join(paragraph for paragraph, _ in lessons)
    tagged, ours, cursor = tagger.tag(text), {}, 0
    for word in map(tagged.words.__getitem__, tagged.tokens.tolist()):
        if (found := text.find(word.form, cursor, cursor + len(word.form) + 50)) >= 0:
            ours[found], cursor = word, found + len(word.form)
    start = 0
    for paragraph, tokens in lessons:
        for token in tokens:
            mine = ours.get(start + token.offset)
            if mine and mine.form == token.form:
                hits["split"] += 1
                hits["class"] += mine.pos == token.pos
                hits["class_and_lemma"] += (mine.pos, mine.lemma) == (token.pos, token.lemma)
        start += len(paragraph) + 1
    total = sum(len(tokens) for _, tokens in lessons)
    shares = {name: hits[name] / total for name in ("split", "class", "class_and_lemma")}
    return {"tokens": total, **shares}
