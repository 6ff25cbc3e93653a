"""Whether what stands around two statements gives them different cases to rule."""

from __future__ import annotations

import re

from entailkit.documents.comparison import wording
from entailkit.documents.comparison.gist import is_party
from entailkit.documents.comparison.statements import Statement
from entailkit.documents.terms import FUNCTION_WORDS, key_of, keys_of, words_of
from entailkit.logic.knowledge.taxonomy import is_place
from entailkit.logic.knowledge.terms import singular

SHARED, UNCLEAR, PARTED = "shared", "unclear", "parted"
_EXCEPTING = re.compile(
    r"^\W*(?:however|but|notwithstanding|despite|nevertheless|otherwise|exceptionally|exception"
    r"|(?:as|by way of|by) (?:an? )?(?:special )?(?:exception|derogation)"
    r"|in (?:that|this|such a) case)\b|, however,"
    r"|\b(?:notwithstanding|as an exception|nevertheless|instead|overrid\w+|supersede\w*)",
    re.IGNORECASE,
)
_SET_ASIDE = re.compile(
    r"\b(?:exceptions?|exemptions?|superseded|obsolete|deprecated|withdrawn|rejected|myths?)\b",
    re.I,
)
_POINTING = re.compile(
    r"\W*(?:it|they|he|she|such|these|those|that|this(?! (?-i:[A-Z])| agreement| policy| lease))\b"
    r"(?! is (?:\w+ ){1,2}to )",
    re.IGNORECASE,
)
_CONFINING = re.compile(r"(?:if|when|for|during|in|on|at|before|after|applies to)\b", re.I)
_SCOPE_CELL = re.compile(
    r"(?:applies to|applicability|scope|condition|role|product|variant|platform|country"
    rf"|{'|'.join(sorted(wording.CASES - {'type', 'level', 'class', 'area'}))}): ",
    re.IGNORECASE,
)
_NUMBERING = frozenset(["section", "part", "chapter", "article", "clause"])


def _lemmas(line: str) -> list[str]:
    words = (word.lower() for word in words_of(line))
    return [singular(word.partition("'")[0]) for word in words if word not in FUNCTION_WORDS]


def _case_named(line: str, statement: Statement) -> str:
    """The sort of case that a heading names, unless the statement says as much itself."""
    lemmas = _lemmas(line)
    if found := _SCOPE_CELL.match(line):
        return found[0].lower()
    if not lemmas or (
        keys_of(line) <= keys_of(statement.reading) and lemmas[-1] not in wording.CASES
    ):
        return ""
    if _CONFINING.match(line) or (line.endswith(":") and re.search(r"\b(?:to|for) ", line)):
        return "condition"
    if len(words_of(line)) > 1 and (cases := wording.CASES.intersection(lemmas[-2:])):
        return min(cases)
    if is_place(line.lower()):
        return "place"
    parties = [word for word in lemmas if is_party(word)]
    people = line.endswith(("s", "taff")) and lemmas[-1] in parties
    return "party" if people and lemmas[-1] not in ("system", "service", "server") else ""


def _is_topical(line: str, statement: Statement) -> bool:
    own = keys_of(statement.reading)
    lemmas = _lemmas(line)
    numbered = bool(lemmas) and lemmas[0] in _NUMBERING
    return all(
        word in wording.TOPICS or key_of(word) in own or (numbered and word.isdigit())
        for word in lemmas
    )


def confined(first: Statement, second: Statement) -> bool:
    """Whether their headings or rows name different cases of one sort."""
    sorts = [
        {_case_named(line, one) for line in one.context if line not in other.context} - {""}
        for one, other in ((first, second), (second, first))
    ]
    return bool(sorts[0] & sorts[1]) or ("condition" in sorts[0] | sorts[1] and all(sorts))


def scope_of(first: Statement, second: Statement) -> str:
    """PARTED if they surely rule different cases, and SHARED if nothing suggests that they do."""
    pair = (first, second), (second, first)
    own = [(line, one) for one, other in pair for line in one.context if line not in other.context]
    if any(_EXCEPTING.search(one.reading) or _POINTING.match(one.reading) for one, _ in pair):
        return PARTED
    if confined(first, second) or any(_SET_ASIDE.search(line) for line, _ in own):
        return PARTED
    if first.kind in ("row", "value") and first.source == second.source:
        return PARTED  # Each row of a table is about a thing of its own.
    plain = "quote" not in (first.kind, second.kind)
    headings = [(line, one) for line, one in own if line not in one.cells or ": " not in line]
    return SHARED if plain and all(_is_topical(*each) for each in headings) else UNCLEAR
