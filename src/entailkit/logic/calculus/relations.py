"""How two meanings can relate, and how a context passes such a relation on."""

from __future__ import annotations

from enum import StrEnum

# A polarity is a sign, so that nested contexts multiply.
UP, FLAT, DOWN = 1, 0, -1
POLARITY_NAMES = {UP: "up", FLAT: "flat", DOWN: "down"}


class Relation(StrEnum):
    """Of the first term to the second: dog is FORWARD of animal, and EXCLUSION of cat."""

    EQUIVALENT = "equivalent"
    FORWARD = "narrower"
    REVERSE = "broader"
    EXCLUSION = "excludes"

    @property
    def symbol(self) -> str:
        return {"equivalent": "≡", "narrower": "⊨", "broader": "⫤", "excludes": "|"}[self]

    @property
    def entails(self) -> bool:
        return self in (Relation.EQUIVALENT, Relation.FORWARD)

    @property
    def converse(self) -> Relation:
        if self is Relation.FORWARD:
            return Relation.REVERSE
        return Relation.FORWARD if self is Relation.REVERSE else self


def inclusion(forward: bool, reverse: bool) -> Relation | None:
    """The relation of two terms, given whether each entails the other."""
    if forward:
        return Relation.EQUIVALENT if reverse else Relation.FORWARD
    return Relation.REVERSE if reverse else None
