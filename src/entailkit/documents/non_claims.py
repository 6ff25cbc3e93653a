"""The wording of an answer that claims nothing: courtesies, announcements and refusals."""

from __future__ import annotations

import re


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_GIVEN = r"(?:provided|given|above|available|attached|supplied|retrieved|structured)"
_MATERIAL = (
    r"(?:passages?|sources?|documents?|documentation|context|texts?|articles?|excerpts?|"
    r"information|data)"
)
_SOURCES = (
    rf"(?:(?:the|these|this|your) (?:{_GIVEN} ){{0,2}}{_MATERIAL}(?: (?:you )?{_GIVEN})?"
    r"|(?:passage|source|document)s? \d+(?:(?:,| and|, and) \d+)*)"
)
_COURTESY = (
    r"(?:hi|hello|hey|greetings|good (?:morning|afternoon|evening|luck)|dear)(?: [\w.]+){0,2}"
    r"|sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|no problem|enjoy|cheers"
    r"|you(?:'re| are) welcome|(?:that(?:'s| is) an? )?(?:great|good|excellent) question"
    r"|(?:best|kind|warm) (?:regards|wishes)|regards|sincerely|goodbye|bye"
    r"|have a (?:nice|great|good|wonderful) \w+|(?:i(?:'m| am) )?sorry|i apologi[sz]e"
)
# What these patterns leave open ends at a number, which would be something to check.
_REST = r"[^\d:;,]*"
_REASONS = {
    "a courtesy": _pattern(
        rf"(?:{_COURTESY})|(?:many )?thank(?:s| you)(?: (?:so|very) much| again)?(?: for {_REST})?"
        rf"|(?:i )?hope (?:this|that|it|you)\b{_REST}"
        rf"|(?:i(?:'m| am|'d be| would be|'ll be) )?(?:happy|glad) (?:to|i could) {_REST}"
        rf"|(?:i(?:'m| am) sorry|sorry|i apologi[sz]e) (?:for|about|to hear) {_REST}"
        rf"|i can (?:\w+ly )?help{_REST}"
        r"|(?:if you (?:have|need|want|would like)[^\d,]*, )?(?:please |just )?"
        rf"(?:let me know|(?:feel free|do(?:n't| not) hesitate) to (?:ask|reach out|let me)){_REST}"
    ),
    "it declines to answer": _pattern(
        r"i(?: do not| don't| did not| didn't) (?:know|have|see|find)\b[^:;]*"
        r"|(?:i(?: am|'m| was) )?(?:not sure|not certain|unsure|(?:unable|not able) to "
        r"(?:answer|find|say|tell|determine|provide|confirm|verify|help))\b[^:;]*"
        r"|i(?: cannot| can't| can not| could not| couldn't) \w+[^:;]*"
        r"|i (?:have|found) no (?:information|idea|mention|way|answer)[^:;]*"
        rf"|{_SOURCES} (?:do|does|did)(?: not|n't) (?:\w+ly )?(?:say|mention|specify|state|"
        r"discuss|address|answer|indicate|explain|(?:provide|contain|include|give|offer|have) "
        r"(?:\w+ ){0,3}(?:information|details?|answer|instructions))\b[^:;]*"
        r"|there(?: is|'s) (?:no|not enough|insufficient) (?:\w+ )?(?:information|mention)\b[^:;]*"
        rf"|[^:;,]* (?:is|are)(?: not|n't) (?:mentioned|specified|stated|provided) in {_SOURCES}"
        r"|it is (?:not possible|impossible) to (?:answer|say|tell|determine)\b[^:;]*"
        r"|no (?:idea|answer|information(?: (?:is )?(?:available|found|provided))?)|unknown|n/a"
    ),
}
_ANNOUNCEMENT = _pattern(
    r"(?:here(?:'s| is| are)|below (?:is|are)|the following (?:is|are) (?:an? |the )?(?:\w+ )?"
    r"(?:summary|overview|steps|list|points)|let me|let's|i(?:'ll| will) (?:now )?"
    r"(?:summari[sz]e|explain|list))\b[^:;]*|[^:;\d]*\bfollow these (?:\w+ )?steps"
    r"|[^:;\d]*\b(?:summari[sz]ed|described|answer(?: the question)?) as follows"
    r"|the (?:correct )?answer(?: to [^:;]*)? (?:is|would be)"
    r"|(?:(?:a |the )?(?:brief|short|final|key|main) )?(?:summary|overview|answer|points|takeaways|"
    r"findings|facts|details|conclusion|notes?|steps|step \d+|sources?|references|tl;?dr)"
)
_OPENER = _pattern(
    rf"(?:(?:{_COURTESY}|yes|no|well|however|additionally|also|furthermore|moreover|overall|"
    r"finally|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|therefore|thus|so|meanwhile|"
    r"unfortunately|similarly|in (?:addition|summary|short|conclusion|contrast)|"
    r"to (?:summari[sz]e|sum up)|for (?:example|instance)|on the other hand|as an ai[\w ]{0,20}|"
    rf"(?:according to|based on|as (?:stated|mentioned|noted) in) {_SOURCES}),"
    rf"|{_SOURCES} (?:also |both )?"
    r"(?:say|state|mention|note|explain|report|suggest|indicate)s? that"
    r"|the (?:correct |short )?answer is(?: that|:)"
    r"|(?:please )?note that|it(?: is|'s) (?:important to note|worth noting) that|but|and) +"
)
_CITATION = _pattern(
    r" ?(?:\[\^?\d{1,3}(?:[,–-] ?\d{1,3})*\]|【[^】]{1,40}】|[(\[](?:see |from )?"
    r"(?:passage|source|doc(?:ument)?)s?(?: \d[\d, &and]{0,20}|: [^)\]]{1,80})[)\]])"
)
_TURN = _pattern(
    r",? (?:but|although|though|however,?) |, (?:and|because|since|as) |; | [-–—]+ |—"
    r"|, (?=(?:the|it|they|he|she|you|we|there) )"
)


def _bare(text: str) -> str:
    return re.sub(r"\W+$", "", text.replace("’", "'").rstrip()) if len(text) < 2000 else text


def without_padding(text: str) -> str:
    """A sentence without its citation marks and the openers that tie it to the answer.

    >>> without_padding("However, according to the passage, the fee is $5 [2].")
    'The fee is $5.'
    """
    text = rest = _CITATION.sub("", text).strip()
    while opener := _OPENER.match(rest.replace("’", "'")):
        rest = rest[opener.end() :]
    return text if rest == text else rest[:1].upper() + rest[1:]


def is_announcement(text: str) -> bool:
    return bool(_ANNOUNCEMENT.fullmatch(_bare(without_padding(text))))


def claimed(text: str) -> tuple[str, str]:
    """What is left to check of a sentence and, if that is nothing, the reason.

    >>> claimed("I don't know the date, but it costs $5.")
    ('It costs $5.', '')
    >>> claimed("Here is a summary:")
    ('', 'it announces what follows')
    """
    reason = "it has no words"
    while any(map(str.isalnum, text := without_padding(text))):
        if text.rstrip("\"”')*_ ").endswith("?"):
            return "", "a question"
        head, colon, rest = text.partition(": ")
        if (colon or text.endswith(":") or not re.search(r"\d", text)) and is_announcement(head):
            reason = "it announces what follows"
        else:
            head, rest = [*_TURN.split(text, maxsplit=1), ""][:2]
            bare = _bare(head)
            found = [name for name, wording in _REASONS.items() if wording.fullmatch(bare)]
            if not found:
                return text, ""
            reason = found[0]
        text = rest[:1].upper() + rest[1:]
    return "", reason
