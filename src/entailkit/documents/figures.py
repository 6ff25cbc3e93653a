"""The names, numbers and dates of a statement that its passages do not back."""

from __future__ import annotations

from collections.abc import Callable

from entailkit.documents.passages import Selection
from entailkit.documents.terms import Term, keys_of
from entailkit.logic.search.arithmetic import check_quantities
from entailkit.syntax.document import Document

_RECKONED = 3  # Sentences.


def unbacked(selection: Selection, parse: Callable[[str], Document]) -> list[Term]:
    """A figure is backed by its own digits, or by arithmetic: "three years" by "36 months"."""
    lacking = [term for term in selection.lacking(selection.pool) if term.kind != "word"]
    if all(term.kind == "name" for term in lacking):
        return lacking
    passage = "\n\n".join(sentence.reading for sentence in selection.pool[:_RECKONED])
    checks = check_quantities(parse(passage), parse(selection.statement))
    backed = keys_of(" ".join(c.claimed.text for c in checks if c.status == "supported"))
    return [term for term in lacking if term.key not in backed]
