"""Tokens as logic reads them: a quantifier or a compound preposition is one word."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.calculus.modality import Modality
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english.quantifiers import QUANTIFIERS
from entailkit.syntax.document import Token

# The open classes go by WordNet's letters.
NOUN, VERB, ADJECTIVE, ADVERB = "nvar"
DETERMINER, PRONOUN, POSSESSIVE, RELATIVE = "determiner", "pronoun", "'s", "relative"
AUXILIARY, MODAL, NOT, TO, THERE = "auxiliary", "modal", "not", "to", "there"
PREPOSITION, SUBORDINATOR, CONJUNCTION = "preposition", "subordinator", "and"
COMMA, STOP, IDLE, VARIABLE = ",", ".", "idle", "variable"
CONTENT = frozenset("nvar")
# The prepositions of a measure that holds its own: "before 1 April", "for a year".
TIME, DURATION = "(time)", "(duration)"

SOME, ALL, NO = QUANTIFIERS["some"], QUANTIFIERS["all"], QUANTIFIERS["no"]
THE = Quantifier("the", UP, UP, share=SOME.share)


class Lexeme:
    """`start` and `end` are token positions. `head` is that of the token it depends on.

    `token` is the first of them. An `amount` is `vague` if its wording has several readings.
    """

    __slots__ = (
        "amount",
        "dep",
        "end",
        "head",
        "kind",
        "lemma",
        "modality",
        "name",
        "polarity",
        "quantifier",
        "start",
        "tag",
        "text",
        "token",
        "vague",
    )

    def __init__(self, token: Token, text: str, kind: str, lemma: str) -> None:
        self.start, self.tag, self.dep, self.head = token.position, token.tag, token.dep, token.head
        self.end = self.start + 1
        self.text, self.kind, self.lemma = text, kind, lemma
        self.quantifier: Quantifier | None = None
        self.polarity: int | None = None
        self.token = token
        self.amount: Amount | None = None
        self.modality: Modality | None = None
        self.name = self.vague = False

    @property
    def is_number(self) -> bool:
        return bool(self.amount or (self.quantifier and self.quantifier.number is not None))

    def __repr__(self) -> str:
        return f"{self.text}/{self.kind}"


def unspoken(lemma: str, kind: str) -> Lexeme:
    """A word that a rephrasing supplies."""
    return Lexeme(Token(-1, lemma, lemma, "", "", "", -1), lemma, kind, lemma)


def significant(words: Sequence[Lexeme]) -> list[Lexeme]:
    """The words less articles and auxiliaries, which come and go with the phrasing."""
    return [
        word
        for word in words
        if word.kind not in (AUXILIARY, THERE)
        and not (
            word.kind == DETERMINER
            and (word.quantifier is SOME or word.quantifier is THE)
            and word.tag != "PRP$"
        )
    ]
