"""A parsed text, kept as it was written: its tokens, its sentences and its tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from entailkit.syntax.spelling import norm_of
from entailkit.syntax.trees import Tree

Layout = Literal["prose", "line", "heading", "item", "cell"]


class _Fields(NamedTuple):
    position: int
    word: str
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int


class Token(_Fields):
    """`lemma` is in lower case, `pos` is a Universal tag and `tag` a Penn one.

    `head` is the position of the word that this one depends on, and its own for a root.
    `word` is `document.text[start:end]`, and both offsets are -1 where there is no such text.
    `norm` is the word in lower case, with plain quotes and dashes, and entities decoded.
    A text with no final stop ends in an implied one, whose `word` is "" and whose `norm` is ".".
    A token unpacks, compares and hashes as its first seven fields.
    """

    start: int = -1
    end: int = -1

    def __new__(
        cls,
        position: int,
        word: str,
        lemma: str,
        pos: str,
        tag: str,
        dep: str,
        head: int,
        start: int = -1,
        end: int = -1,
        norm: str | None = None,
    ) -> Token:
        token = tuple.__new__(cls, (position, word, lemma, pos, tag, dep, head))
        token.start, token.end = start, end
        if norm is not None:
            token.norm = norm
        return token

    @cached_property
    def norm(self) -> str:
        return norm_of(self.word)

    def _replace(self, /, **changes: Any) -> Token:
        source = {} if "word" in changes else vars(self)
        return Token(**(self._asdict() | source | changes))

    __replace__ = _replace


@dataclass(frozen=True)
class Sentence:
    """A sentence, or a line, heading, list item or table cell, at `text[start:end]`.

    `lead_in` is the place among the document's sentences of the one that introduces this one's
    list or table. `row` and `column` are a cell's, and rows are counted through the document.
    `sure` is false if a line break in it or beside it may or may not end a sentence.
    """

    start: int
    end: int
    tokens: tuple[Token, ...] = field(repr=False)
    layout: Layout = "prose"
    lead_in: int | None = None
    row: int | None = None
    column: int | None = None
    sure: bool = True


class Document:
    """One or more parsed sentences. `text` is the string as given, or empty if there was none."""

    def __init__(
        self,
        tokens: Sequence[Token],
        tree: Tree | None = None,
        text: str = "",
        sentences: Sequence[Sentence] | None = None,
    ) -> None:
        self.tokens = tuple(tokens)
        self.text = text
        self._given_tree = tree
        self._given_sentences = None if sentences is None else tuple(sentences)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Every token is in one sentence, with its head."""
        if self._given_sentences is not None:
            return self._given_sentences
        runs = (self.tokens[run] for run in closed_runs([token.head for token in self.tokens]))
        return tuple(Sentence(run[0].start, run[-1].end, run) for run in runs)

    @cached_property
    def dependents(self) -> list[list[Token]]:
        """For each position, the tokens that depend on it, from left to right."""
        found: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.position:
                found[token.head].append(token)
        return found

    @property
    def roots(self) -> list[Token]:
        return [token for token in self.tokens if token.head == token.position]

    @cached_property
    def tree(self) -> Tree:
        """The user's own tree, else one projected from the dependencies."""
        from entailkit.syntax.projection import project

        return self._given_tree or project(self)

    def to_json(self) -> dict[str, Any]:
        value: dict[str, Any] = {"tokens": [list(token[1:]) for token in self.tokens]}
        if self._given_tree:
            value["tree"] = str(self._given_tree)
        if self.text:
            value["text"] = self.text
            value["spans"] = [[token.start, token.end, token.norm] for token in self.tokens]
            value["sentences"] = [vars(s) | {"tokens": len(s.tokens)} for s in self.sentences]
        return value

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Document:
        spans = value.get("spans") or [[]] * len(value["tokens"])
        rows = enumerate(zip(value["tokens"], spans, strict=True))
        tokens = tuple(Token(position, *fields, *span) for position, (fields, span) in rows)
        sentences, first = [], 0
        for stored in value.get("sentences", ()):
            end = first + stored["tokens"]
            sentences.append(Sentence(**(stored | {"tokens": tokens[first:end]})))
            first = end
        tree = Tree.parse(value["tree"]) if "tree" in value else None
        return cls(tokens, tree, value.get("text", ""), sentences or None)

    def __reduce__(self) -> tuple[Any, ...]:
        # Without what was cached on it.
        return Document, (self.tokens, self._given_tree, self.text, self._given_sentences)

    def __len__(self) -> int:
        return len(self.tokens)

    def __str__(self) -> str:
        return " ".join(token.word or token.norm for token in self.tokens)

    def __repr__(self) -> str:
        return f"<Document {str(self)!r}>"

    def __deepcopy__(self, memo: object) -> Document:
        return self

    def _repr_svg_(self) -> str:
        return self.tree._repr_svg_()


Text = Document


def closed_runs(heads: Sequence[int]) -> list[slice]:
    """The shortest runs of positions that no dependency leaves.

    >>> closed_runs([1, 1, 1, 4, 4])
    [slice(0, 3, None), slice(3, 5, None)]
    """
    reach = list(range(len(heads)))
    for position, head in enumerate(heads):
        left, right = (head, position) if head < position else (position, head)
        if right > reach[left]:
            reach[left] = right
    runs, first, furthest = [], 0, 0
    for position, right in enumerate(reach):
        if right > furthest:
            furthest = right
        if furthest == position:
            runs.append(slice(first, position + 1))
            first = position + 1
    return runs
