"""Doubts about a finished match that come from the two texts as wholes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from entailkit.logic.english import licensed
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import Phrase, subject_of
from entailkit.logic.frontend.reference import is_definite
from entailkit.logic.frontend.words import PRONOUN, THE, Lexeme
from entailkit.logic.knowledge.terms import WORDNET
from entailkit.logic.search.attachment import may_attach_elsewhere
from entailkit.logic.search.duties import doubts_of_duty
from entailkit.logic.search.groupings import doubts_of_grouping
from entailkit.logic.search.lists import doubts_of_lists
from entailkit.logic.search.magnitudes import doubts_of_difference, doubts_of_figure
from entailkit.logic.search.occasions import doubts_of_occasion, doubts_of_period
from entailkit.logic.search.steps import Edit
from entailkit.syntax.document import Token


def _points_back(clause: Phrase) -> bool:
    subject = subject_of(clause)
    if subject and is_definite(subject) and not subject.word.name:
        return True
    personal = (w.kind == PRONOUN and w.quantifier in (None, THE) for w in clause.words())
    return any(personal) or any(word.text == ":" for word in clause.words())


def _loses_an_anchor(first: Reading, second: Reading) -> bool:
    """As when "had surgery on Friday" is left out before "and went home the next day"."""
    if licensed.POINTING_BACK.isdisjoint(token.norm for token in second.tokens):
        return False
    several = len(first.clauses) > 1 or any(word.text == "and" for word in first.words)
    return several and not first.content.keys() <= second.content.keys()


def _shares_out_a_limit(first: Reading, second: Reading) -> bool:
    """If not all the directors can be absent, there need be none who cannot."""
    one, other = (
        any(word.quantifier and word.quantifier.name == "not all" for word in reading.words)
        for reading in (first, second)
    )
    jointly = {"can", "could", "may", "fit", "together", "once", "simultaneously"}
    return one and not other and any(token.lemma in jointly for token in first.tokens)


def _differ_in_case(first: Sequence[Token], second: Sequence[Token]) -> bool:
    """As "IT" and "it" do, or "mPa" and "MPa". A text in one case tells nothing."""
    texts = ["".join(token.word for token in tokens) for tokens in (first, second)]
    if any(text.islower() or text.isupper() for text in texts):
        return False
    spellings = {token.norm: token.word for token in first}
    return any(
        token.word != (other := spellings.get(token.norm, token.word))
        and token.word.lower() == other.lower()
        and any(map(str.isupper, token.word[1:] + other[1:]))
        and not token.word.lower().endswith(("am", "pm", "m."))
        for token in second
    )


def _names_both(premise: Reading, edit: Edit) -> bool:
    """Whether it names a kind and the narrower one too: "No animals. Small dogs are allowed"."""
    return edit.source == WORDNET and all(
        isinstance(word, Lexeme) and word.lemma in premise.content
        for word in (edit.before, edit.after)
    )


def _may_be_a_program(premise: Reading, edit: Edit) -> bool:
    """The worker that crashed is no person."""
    words = (word for word in (edit.before, edit.after) if isinstance(word, Lexeme))
    role = edit.source == WORDNET and any(w.lemma in licensed.PROGRAM_ROLES for w in words)
    return role and not licensed.COMPUTING.isdisjoint(premise.content)


def doubts_of_match(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    for utterance in second.utterances:
        if doubt := second.doubt_of(utterance):
            yield f"the hypothesis is unclear: {doubt}"
    if any(map(_points_back, second.clauses[1:])):
        yield "a later clause of the hypothesis may point back to another thing"
    if _loses_an_anchor(first, second):
        yield "a word may point back to what was left out"
    if may_attach_elsewhere(first, second):
        yield "a phrase that has moved may belong to another word"
    yield from doubts_of_grouping(first, second)
    yield from doubts_of_lists(first, second)
    if len(first.utterances) > 1 and any(_names_both(first, edit) for edit in trail):
        yield "another sentence may make an exception of this kind"
    if any(_may_be_a_program(first, edit) for edit in trail):
        yield "the noun may name a program"
    yield from doubts_of_figure(first, second, trail)
    yield from doubts_of_period(first, trail)
    yield from doubts_of_duty(first, second)
    keyed = any(token.norm == ":" for token in second.tokens)
    if keyed and any(edit.source in ("modifier", WORDNET) for edit in trail):
        yield "a key may exclude its value, as 'Contraindications' does"
    if _shares_out_a_limit(first, second):
        yield "what all cannot do together, each may yet do"
    if _differ_in_case(first.tokens, second.tokens):
        yield "a capital may make another word or unit"


def doubts_of_clash(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    yield from doubts_of_match(first, second, trail)
    yield from doubts_of_difference(first, second, trail)
    yield from doubts_of_occasion(first, second, trail)
