"""A parsed text: its tokens with their dependencies, and its phrase-structure tree."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from entailkit.syntax.trees import Tree


class Token(NamedTuple):
    """`lemma` is in lower case, `pos` is a Universal tag and `tag` a Penn one.

    `head` is the position of the word that this one depends on, and its own for a root.
    """

    position: int
    word: str
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int


class Text:
    """One or more parsed sentences."""

    def __init__(self, tokens: Sequence[Token], tree: Tree | None = None) -> None:
        self.tokens = tuple(tokens)
        self._given_tree = tree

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
        tokens = [list(token[1:]) for token in self.tokens]
        return {"tokens": tokens} | ({"tree": str(self._given_tree)} if self._given_tree else {})

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Text:
        tokens = [Token(position, *fields) for position, fields in enumerate(value["tokens"])]
        return cls(tokens, Tree.parse(value["tree"]) if "tree" in value else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self.tokens, self._given_tree)  # Without what was cached on it.

    def __len__(self) -> int:
        return len(self.tokens)

    def __str__(self) -> str:
        return " ".join(token.word for token in self.tokens)

    def __repr__(self) -> str:
        return f"<Text {str(self)!r}>"

    def __deepcopy__(self, memo: object) -> Text:
        return self

    def _repr_svg_(self) -> str:
        return self.tree._repr_svg_()
