"""The square of obligation and permission: must ⊨ may, and must excludes need not."""

from __future__ import annotations

from typing import NamedTuple

# A force and its negative are duals: "not must p" is "may not-p". A greater force entails a lesser.
MUST, SHOULD, MAY = 2, 1, -2
DEONTIC, ABILITY, EPISTEMIC, UNCLEAR = "deontic", "ability", "epistemic", "unclear"


class Modality(NamedTuple):
    """A `force` over a predicate, outside that predicate's own negation.

    So "must not" is MUST over a negated predicate, and "need not" is MAY over one.

    >>> Modality(MUST, DEONTIC).entails(Modality(MAY, DEONTIC))
    True
    """

    force: int
    flavour: str

    @property
    def dual(self) -> Modality:
        return Modality(-self.force, self.flavour)

    def entails(self, other: Modality) -> bool:
        """What is allowed need not be likely, nor what is possible allowed."""
        flavours = {self.flavour, other.flavour}
        return self.force >= other.force and flavours != {DEONTIC, EPISTEMIC}
