"""What stands around a sentence and may undo it: a heading, a quotation, a denial, an exception."""

from __future__ import annotations

import re

from entailkit.documents.index import Sentence


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


CORRECTION = _any_of(
    r"correct(?:ions?|ed)|errat(?:um|a)|update(?=:)|updated? to|amend(?:ed|ments?)|addendum|"
    r"revis(?:ed|ion)|supersede[sd]?|retract\w*|no longer|(?:is|are) now|has since|have since|"
    r"(?:was|been) (?:changed|raised|lowered|reduced|increased|extended|moved|postponed)|"
    r"should (?:have )?read|editor['’]s note|misstated|incorrectly|in error|from now on"
)
EXCEPTION = _any_of(
    r"except(?:ions?|ed)?|exempt\w*|exclu(?:ded?|des|sions?)|waive[sd]?|unless|notwithstanding|"
    r"(?:not|n['’]t|never|only) (?:apply|applies|applicable|eligible|covered)|however|"
    r"(?:apply|applies) only|void|overrid\w+"
)
# Wording by which a text withholds belief from what it reports, or sets it in another time.
_DOUBT = _any_of(
    r"false\w*|untrue|wrong\w*|incorrect\w*|inaccurate|myths?|misconceptions?|mistake[ns]?|errors?|"
    r"lies?|lied|lying|hoax\w*|fake\w*|fiction|rumou?r\w*|gossip|misinformation|misleading|"
    r"nonsense|debunk\w*|refut\w+|dispro\w+|disput\w+|den(?:y|ies|ied|ial)|doubt\w*|"
    r"(?:not|n['’]t|never|hardly) (?:\w+ )?(?:true|so|correct|right|accurate|the case|happen\w*)|"
    r"alleg\w+|claim(?:s|ed)?|accus\w+|believ\w+|beliefs?|think|thought|suppos\w+|imagin\w+|"
    r"assum\w+|pretend\w*|dream\w*|jok\w+|kidding|hypothe\w+|scenarios?|what if|speculat\w+|"
    r"un(?:confirmed|verified|proven|founded)|propos(?:als?|ed)|drafts?|reject\w+|withdrawn|"
    r"outdated|obsolete|deprecated|repealed|cancell?ed|archived?|formerly|used to|out of date"
)
_LIMITING_HEADING = _any_of(
    r"if|when|only|not|no|non|never|none|without|for|before|after|until|old|older|former|previous|"
    r"prior|past|legacy|history|future|planned|roadmap|goals?|wish\w*|ideas?|options?|examples?|"
    r"samples?|templates?|fictional|stor(?:y|ies)|legends?|quiz|questions?|says?|said|critics|"
    r"opinions?|arguments?|predictions?|forecasts?|risks?|avoid|bad|\w+n['’]t|cannot|\w*\d\w*"
)
_TURNS = re.compile(
    r"\W*(?:but|however|yet|though|although|except|unless|otherwise|instead|actually|in fact|"
    r"in (?:reality|truth)|fact|reality|truth|no[,.!]|nope|not|never|or so|only|provided|"
    r"subject to|(?:this|that|these|those|it|none|neither|the (?:above|foregoing))\b.{0,60}?"
    r"(?:\bnot\b|n['’]t\b|\bonly\b|\bno longer\b|\bchanged\b|\bended\b|\btrue\b))",
    re.IGNORECASE,
)
_REPORTS = _any_of(
    r"sa(?:y|ys|id)|wr(?:ote|ites?)|reads?|told|tells?|according to|heard|argue[sd]?"
)
_QUOTE_MARK = re.compile(r'["“”«»]|(?<!\w)[‘\'](?=\w)')
_PERSONAL = _any_of(r"he|she|it|they|him|her|them|his|its|their|i|my|me|this|that|these|those")
_REACH = 400  # Characters, within which an open quotation is looked for.


def qualifier_of(sentence: Sentence) -> Sentence | None:
    """The next sentence, if it takes something back."""
    following = sentence.neighbour(1)
    if following is None or following.block.kind == "heading":
        return None
    text = following.reading
    short = len(following.keys) <= 6
    taken_back = _TURNS.match(text) or ((short or following.refers_back) and _DOUBT.search(text))
    related = following.refers_back or following.keys & sentence.keys
    return following if taken_back or (related and marks_a_change(following)) else None


def marks_a_change(sentence: Sentence) -> bool:
    return is_correction(sentence) or any(map(EXCEPTION.search, _with_heading(sentence)))


def is_correction(sentence: Sentence) -> bool:
    return any(map(CORRECTION.search, _with_heading(sentence)))


def _with_heading(sentence: Sentence) -> tuple[str, ...]:
    return (*sentence.context[-1:], sentence.reading)


def is_disowned(sentence: Sentence) -> bool:
    """Whether the text around a sentence says that it is not to be believed."""
    following = qualifier_of(sentence)
    denied = following and following.refers_back and _DENIAL.search(following.reading)
    return bool(denied) or any(map(_FALSEHOODS.search, sentence.context))


_DENIAL = _any_of(
    r"(?:is|are|was|were|['’]s|proved|turned out to be) (?:\w+ly |all |an? |just an? )?"
    r"(?:false|untrue|wrong|incorrect|myth|lie|hoax|misconception|mistaken?)|"
    r"(?:not|n['’]t|never|no longer) (?:true|correct|the case)"
)
_FALSEHOODS = re.compile(
    r"^(?!.*\b(?:facts?|truths?|reality|realities|true or)\b).*\b(?:myths?|misconceptions?|"
    r"falsehoods?|misinformation|rumou?rs?|false (?:claims?|statements?|beliefs?)|"
    r"(?:is|are) (?:all )?(?:false|untrue|not true))\b",
    re.IGNORECASE,
)


def _is_quoted(sentence: Sentence) -> bool:
    text, start = sentence.index.source.text, sentence.block.start
    before = re.split(r"\n\s*\n", text[max(0, start - 10 * _REACH) : start])[-1]
    if sentence.index.source.format in ("json", "html"):  # Their own syntax has quotation marks.
        earlier = sentence.index.sentences[max(0, sentence.number - 20) : sentence.number]
        before = " ".join(each.reading for each in earlier)
    opened = len(_QUOTE_MARK.findall(before)) % 2 == 1
    return opened or sentence.block.kind == "quote" or bool(_QUOTE_MARK.match(sentence.reading))


def stands_alone(sentence: Sentence) -> bool:
    """Whether the source asserts this sentence as it stands, so that a proof may start from it."""
    block = sentence.block
    if (
        block.kind not in ("paragraph", "item")
        or block.lead_in
        or sentence.reading != block.reading
    ):
        return False
    if _is_quoted(sentence) or qualifier_of(sentence):
        return False
    for line in sentence.context:
        if line.endswith((":", "?")) or _DOUBT.search(line) or _LIMITING_HEADING.search(line):
            return False
        if CORRECTION.search(line) or EXCEPTION.search(line):
            return False
    before = [near for step in (-2, -1) if (near := sentence.neighbour(step))]
    after = [near for step in (1, 2) if (near := sentence.neighbour(step))]
    around = [each.reading for each in before + after if each.context == sentence.context]
    if before and (before[-1].reading.endswith((":", "?")) or _REPORTS.search(before[-1].reading)):
        return False
    return not any(map(_DOUBT.search, around))


def names_its_subject(text: str) -> bool:
    """Two texts may mean different people by "she", and then neither proves the other."""
    return not _PERSONAL.search(re.sub(r"(?<=\w )that\b", "", text))
