"""Raw text to tagged, lemmatised sentences, at corpus speed.

Python sees each distinct string once. Whatever is done for every token is done on arrays.
"""

from __future__ import annotations

from array import array

import numpy as np

from entailkit._runtime.compiled import compiled
from entailkit.syntax.tagger.model import TaggerModel
from entailkit.syntax.tagger.perceptron import MAX_LABELS, PADDING, TRAITS, predict, traits
from entailkit.syntax.tagger.splitting import Ending, ending, split_tokens
from entailkit.syntax.tagger.tagged import TaggedText, TaggedWord

LINE_BREAK = "\0"
# The table of strings is begun afresh past this size, which bounds its memory at about 400 MB.
_MAX_CHUNKS = 1_200_000
_FUNCTION_WORDS = ("DET", "PRON", "ADP", "SCONJ", "CCONJ", "ADV", "AUX")


class _Strings(dict[str, int]):
    """Numbers each run of text between spaces, and each form that such chunks split into."""

    def __init__(self, fixed: dict[str, int]) -> None:
        self._fixed_labels = fixed
        self._numbers: dict[str, int] = {}
        self.forms: list[str] = []
        self.spellings, self.fixed, self.capital = array("I"), array("b"), array("b")
        self.pieces, self.offsets, self.endings = array("i"), array("i", [0]), array("b")
        self.__missing__(LINE_BREAK)

    def __missing__(self, chunk: str) -> int:
        tokens = split_tokens(chunk)
        for form in tokens:
            number = self._numbers.setdefault(form, len(self.forms))
            if number == len(self.forms):
                self.forms.append(form)
                self.spellings.extend(traits(form))
                self.fixed.append(self._fixed_labels.get(form, -1))
                self.capital.append(not form[0].islower())
            self.pieces.append(number)
        self.offsets.append(len(self.pieces))
        self.endings.append(Ending.YES if chunk == LINE_BREAK else ending(tokens))
        self[chunk] = number = len(self)
        return number


@compiled()
def _expand(
    chunks: np.ndarray, pieces: np.ndarray, offsets: np.ndarray, endings: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chunks' tokens, between line breaks for padding, and the Ending after each token."""
    size = 2 * PADDING
    for chunk in chunks:
        size += offsets[chunk + 1] - offsets[chunk]
    tokens, after = np.zeros(size, np.int32), np.zeros(size, np.int8)
    position = PADDING
    for chunk in chunks:
        for piece in range(offsets[chunk], offsets[chunk + 1]):
            tokens[position] = pieces[piece]
            position += 1
        after[position - 1] = endings[chunk]
    return tokens, after


@compiled()
def _number_distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Like `np.unique` with its inverse, but in order of appearance and without a sort."""
    numbers = {np.int64(-1): -1}
    distinct, inverse = np.empty(len(keys), np.int64), np.empty(len(keys), np.int32)
    size = 0
    for position, key in enumerate(keys):
        number = numbers.get(key, -1)
        if number < 0:
            numbers[key], distinct[size], number = size, key, size
            size += 1
        inverse[position] = number
    return distinct[:size], inverse


class CorpusTagger:
    """Splits, tags and lemmatises English. A line break always ends a sentence.

    One tagger serves one thread at a time.

    >>> text = CorpusTagger().tag("The birds were flying. We saw them.")
    >>> [[word.lemma for word in sentence] for sentence in text.sentences()]
    [['the', 'bird', 'be', 'fly', '.'], ['we', 'see', 'they', '.']]
    """

    def __init__(self, model: TaggerModel | None = None) -> None:
        self.model = model or TaggerModel.load()
        self._strings = _Strings(self.model.fixed)
        self._function_word = np.array([pos in _FUNCTION_WORDS for _, pos in self.model.labels])

    def label(self, text: str) -> tuple[list[tuple[str, int]], np.ndarray, np.ndarray]:
        """The distinct (form, label) pairs, the pair of each token, and the sentences' bounds."""
        if len(self._strings) > _MAX_CHUNKS:
            self._strings = _Strings(self.model.fixed)
        strings, model = self._strings, self.model
        split = text.replace("\n", f" {LINE_BREAK} ").split()
        chunks = np.fromiter(map(strings.__getitem__, split), np.int32, len(split))
        del split
        # Copies, since an array that is viewed cannot grow.
        tables = (np.array(table) for table in (strings.pieces, strings.offsets, strings.endings))
        tokens, after = _expand(chunks, *tables)
        spellings, fixed = np.array(strings.spellings).reshape(-1, TRAITS), np.array(strings.fixed)
        labels = predict(spellings, fixed, tokens, model.slots, model.weights, len(model.labels))

        capital = np.array(strings.capital, bool)[tokens[1:]]
        opener = capital & self._function_word[labels[1:]]
        ends = after == Ending.YES
        ends[:-1] |= (after[:-1] == Ending.BEFORE_CAPITAL) & capital
        ends[:-1] |= (after[:-1] == Ending.BEFORE_FUNCTION_WORD) & opener
        real = tokens != 0
        bounds = np.unique(np.r_[0, np.cumsum(real)[ends], real.sum()])

        keys, inverse = _number_distinct(tokens[real].astype(np.int64) * MAX_LABELS + labels[real])
        forms = map(strings.forms.__getitem__, (keys // MAX_LABELS).tolist())
        return list(zip(forms, (keys % MAX_LABELS).tolist(), strict=True)), inverse, bounds

    def tag(self, text: str) -> TaggedText:
        pairs, tokens, bounds = self.label(text)
        lemma, labels = self.model.lemma, self.model.labels
        words = [TaggedWord(form, lemma(form, label), labels[label][1]) for form, label in pairs]
        return TaggedText(words, tokens, bounds)
