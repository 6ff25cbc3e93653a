"""A text cut into passages for a back end, and put together again from their analyses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from entailkit.syntax.backend import Analysis, Passage
from entailkit.syntax.document import Document, Sentence, Token, closed_runs
from entailkit.syntax.layout import segments_of
from entailkit.syntax.penn import read_tree
from entailkit.syntax.spelling import UNREAD, plain_spelling
from entailkit.syntax.tokenising import SIGN, Piece, Splitter, pieces_of
from entailkit.syntax.trees import Tree

Analyses = Mapping[Passage, Sequence[Analysis]]

# A tagger takes "-5" for punctuation, so it is shown "5".
_NUMBER_SIGN = re.compile(r"[-+](?=\.?\d)")


class TreeDraft:
    def __init__(self, source: str | Tree) -> None:
        self._text = source if isinstance(source, str) else ""
        self._tree, self._starts = read_tree(source) if isinstance(source, str) else (source, [])
        self._words = [leaf.label for leaf in self._tree.leaves()]
        tags = tuple(node.label for node in self._tree.nodes() if node.is_preterminal)
        words = tuple(plain_spelling(word).text or "_" for word in self._words)
        self.passages = [
            Passage(words, (True,) * len(words), tags if len(tags) == len(words) else None)
        ]

    def document(self, analyses: Analyses) -> Document:
        tokens = []
        for at, analysis in enumerate(analyses[self.passages[0]]):
            word = self._words[at]
            span = (self._starts[at], self._starts[at] + len(word)) if self._starts else (-1, -1)
            tokens.append(Token(at, word, *analysis, *span))
        return Document(tokens, self._tree, self._text)


class TextDraft:
    def __init__(self, text: str, split: Splitter) -> None:
        self._text = text
        self._segments = segments_of(text)
        self._pieces = [pieces_of(text, s.start, s.end, split) for s in self._segments]
        self.passages = [_passage(pieces) for pieces in self._pieces]

    def document(self, analyses: Analyses) -> Document:
        tokens: list[Token] = []
        sentences: list[Sentence] = []
        last_sentences: list[int | None] = []
        for segment, pieces, passage in zip(
            self._segments, self._pieces, self.passages, strict=True
        ):
            first = len(tokens)
            found = tuple(self._tokens(pieces, analyses.get(passage, ()), first))
            tokens += found
            lead_in = None if segment.lead_in is None else last_sentences[segment.lead_in]
            place = segment.layout, lead_in, segment.row, segment.column, segment.sure
            for run in closed_runs([token.head - first for token in found]):
                own = found[run]
                sentences.append(Sentence(own[0].start, own[-1].end, own, *place))
            last_sentences.append(len(sentences) - 1 if sentences else None)
        return Document(tokens, None, self._text, sentences)

    def _tokens(
        self, pieces: list[Piece], analyses: Sequence[Analysis], first: int
    ) -> Iterator[Token]:
        places = [first + at for at, piece in enumerate(pieces) if piece.spelling != UNREAD]
        if (
            len(analyses) > 1
            and pieces[-1].spelling == "."
            and analyses[-1][4] == len(analyses) - 1
        ):
            analyses = _with_stop_attached(analyses)
        # Programs count on a stop at the very end, so that one stays, as a token of no width.
        if pieces and pieces[-1].start == pieces[-1].end and pieces is not self._pieces[-1]:
            pieces, analyses = pieces[:-1], _without_last(analyses)
        seen = 0
        for position, (spelling, _, start, end) in enumerate(pieces, first):
            word = self._text[start:end]
            if spelling == UNREAD:
                # An opening tag goes with the next word, and a closing one with the last.
                closing = word.startswith(("</", "--")) or not self._text[end : end + 1].strip()
                beside = min(max(seen - closing, 0), len(analyses) - 1)
                head = places[beside] if analyses else first
                yield Token(position, word, word.lower(), "X", "XX", "markup", head, start, end)
                continue
            lemma, pos, tag, dep, head = analyses[seen]
            seen += 1
            norm = spelling.lower()
            if not spelling.isalnum():
                norm = norm.replace("—", "--")
                if SIGN.match(spelling):
                    lemma, pos, tag = norm, "SYM", "SYM"
                elif _NUMBER_SIGN.match(spelling):
                    lemma = norm
            yield Token(position, word, lemma, pos, tag, dep, places[head], start, end, norm)


def _passage(pieces: list[Piece]) -> Passage:
    words: list[str] = []
    spaces: list[bool] = []
    for spelling, space, _, _ in pieces:
        if spelling != UNREAD:
            signed = not spelling.isalnum() and _NUMBER_SIGN.match(spelling)
            words.append(spelling[1:] if signed else spelling)
            spaces.append(space)
        elif spaces:
            spaces[-1] |= space
    return Passage(tuple(words), tuple(spaces))


def _with_stop_attached(analyses: Sequence[Analysis]) -> list[Analysis]:
    """A final stop is no sentence of its own, nor the root of one."""
    kept = _without_last(analyses)
    root = max(at for at, analysis in enumerate(kept) if analysis[4] == at)
    return [*kept, (".", "PUNCT", ".", "punct", root)]


def _without_last(analyses: Sequence[Analysis]) -> list[Analysis]:
    """Take away the stop that was added for the parser, which now and then makes it a head."""
    *kept, stop = analyses
    gone, heir = len(kept), stop[4]
    for at, analysis in enumerate(kept):
        if analysis[4] == gone:
            heir = at if heir == gone else heir
            kept[at] = (*analysis[:3], "ROOT" if heir == at else analysis[3], heir)
    return kept
