"""What numbers and dates can suggest about a pair, each with the label that it claims."""

from __future__ import annotations

from entailkit.logic.search.attempt import CONTRADICTION, ENTAILMENT, NEUTRAL

KINDS: dict[str, str | None] = {
    "quantities follow": ENTAILMENT,
    "quantities follow in fewer words": ENTAILMENT,
    "sum follows": ENTAILMENT,
    "duration follows": ENTAILMENT,
    "order follows": ENTAILMENT,
    "changed quantity": CONTRADICTION,
    "wrong sum": CONTRADICTION,
    "wrong duration": CONTRADICTION,
    "wrong order": CONTRADICTION,
    "quantities do not follow": NEUTRAL,
    # These are right too seldom to claim a label, and a model learns what they are worth.
    "perhaps a changed quantity": None,
    "quantity not given": None,
    "quantities agree": None,
    "quantities differ": None,
}
