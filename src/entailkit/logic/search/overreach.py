"""Where a hypothesis says more than the sentence that it repeats, judged by the words alone.

No shapes need match, so this still works on a paraphrase. It never proves anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.modality import DEONTIC, EPISTEMIC, MUST
from entailkit.logic.calculus.relations import UP, Relation
from entailkit.logic.english import discourse, vocabulary
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.utterances import Utterance
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    COMMA,
    CONTENT,
    NO,
    NOT,
    NOUN,
    PREPOSITION,
    STOP,
    SUBORDINATOR,
    VERB,
    Lexeme,
)
from entailkit.logic.search.steps import Edit

Lead = tuple[str, Sequence[Edit]]
_SHARED, _SHORT, _LONG = 0.6, 16, 36
# As in "signing it is advised" and "grounds for signing it".
_NOT_ASSERTED = frozenset(["csubj", "csubjpass", "pcomp", "xcomp", "advcl", "acl"])
_HEDGING = discourse.REPORTING | discourse.QUALIFYING
_NAMING_A_NEED = frozenset(["with", "on", "by"])
_MAY_SET_A_CONDITION = _NAMING_A_NEED.union(
    discourse.CONDITION_MARKS, discourse.CONDITIONING_A_MODAL, ["when", "once", "while"]
)
_RULING_OUT = {"rule": "out", "negative": "for"}
_RANKS = frozenset(["second", "third", "fourth", "fifth", "next", "joint"])


def _content(words: Sequence[Lexeme]) -> set[str]:
    return {word.lemma for word in words if word.kind in CONTENT}


def _is_negative(word: Lexeme) -> bool:
    return word.kind == NOT or word.quantifier is NO


def _phrase_from(words: Sequence[Lexeme], start: int) -> Sequence[Lexeme]:
    """Up to the next comma or stop, or to the main clause if the phrase opens the sentence."""
    end = next(at for at in range(start + 1, len(words)) if words[at].kind in (COMMA, STOP))
    return words[start:end]


def _is_rule(words: Sequence[Lexeme]) -> bool:
    return any((w.modality and w.tag != "VBD") or w.lemma == "will" for w in words)


def _conditions(words: Sequence[Lexeme]) -> Iterator[Sequence[Lexeme]]:
    for at, word in enumerate(words):
        if word.kind not in (SUBORDINATOR, PREPOSITION):
            continue
        if word.lemma not in _MAY_SET_A_CONDITION and word.text != "upon":
            continue
        past = any(other.tag == "VBD" for other in words)
        phrase = _phrase_from(words, at)
        needed = any(other.lemma in discourse.PRECONDITIONS for other in phrase[:6])
        if word.lemma == "without" and not any(map(_is_negative, words)):
            continue  # "May act without notice" sets no condition, as "may not" does.
        timed = word.lemma in discourse.CONDITIONING_A_MODAL or word.text == "upon"
        stated = not any(other.tag == "VBG" for other in words[:at])
        if word.lemma == "until" and past:
            continue
        if (
            (word.lemma in discourse.CONDITION_MARKS and word.lemma != vocabulary.EXCEPT)
            or (timed and _is_rule(words))
            or (word.lemma in ("when", "once") and not past)
            or (word.lemma == "while" and not past and words[at - 1].kind != COMMA and stated)
            or (needed and word.lemma in _NAMING_A_NEED and any(w.modality for w in words))
        ):
            yield phrase


def _denies_outright(words: Sequence[Lexeme]) -> bool:
    return any(word.text in ("never", "at all") or word.quantifier is NO for word in words)


def _dropped_condition(source: Utterance, claim: Reading) -> Lead | None:
    if not (conditions := list(_conditions(source.words))):
        return None
    kept = _content(claim.words)
    if any(_conditions([*claim.words, source.words[-1]])) or "only" in kept:
        return None
    if any(w.kind == SUBORDINATOR or w.lemma in discourse.QUALIFYING for w in claim.words):
        return None
    modal = any(w.modality and w.modality.force < MUST for w in claim.words)
    if modal and not any(w.modality and w.modality.force < MUST for w in source.words):
        return None  # What must happen on a condition may happen.
    if _denies_outright(claim.words) and not _denies_outright(source.words):
        return None  # That is no weaker rule, and may clash with this one.
    for phrase in conditions:
        outside = _content([word for word in source.words if word not in phrase])
        own = _content(phrase) - outside
        if own and not own & kept and len(kept & outside) >= _SHARED * len(outside) > 0:
            return "condition dropped", [Edit(phrase, None, None, "a condition of the rule", UP)]
    return None


def _force(words: Sequence[Lexeme]) -> tuple[Lexeme, int, bool] | None:
    """The one modal, with its force and whether a negation lies inside it."""
    found = [at for at, word in enumerate(words) if word.modality]
    if len(found) != 1 or not (modality := words[found[0]].modality):
        return None
    before, after = (
        any(map(_is_negative, side)) for side in (words[: found[0]], words[found[0] :])
    )
    return words[found[0]], modality.force * (-1 if before else 1), before != after


def _verb_after(modal: Lexeme, words: Sequence[Lexeme]) -> str | None:
    return next((word.lemma for word in words[words.index(modal) :] if word.kind == VERB), None)


def _stronger_modal(source: Utterance, claim: Reading) -> Lead | None:
    given, wanted = _force(source.words), _force(claim.words)
    if given is None or given[0].modality is None or "only" in _content(source.words):
        return None
    verb = _verb_after(given[0], source.words)
    if wanted is None:
        done = [w for w in claim.words if w.lemma == verb and w.kind == VERB]
        done = [w for w in done if w.dep not in _NOT_ASSERTED]
        weak = given[1] < MUST and given[0].lemma not in ("can", "could")
        hedged = any(w.modality or w.lemma in discourse.QUALIFYING for w in claim.words)
        same = given[2] == any(map(_is_negative, claim.words))
        if not (done and weak and same) or hedged:
            return None
        return "stronger modal", [Edit(given[0], None, Relation.REVERSE, "modality", UP)]
    assert wanted[0].modality
    guessed = (given[0].modality.flavour, wanted[0].modality.flavour) == (EPISTEMIC, DEONTIC)
    if verb != _verb_after(wanted[0], claim.words) and verb in _content(claim.words):
        return None  # The modal is now on another verb: "needs consent to assign".
    if given[2] == wanted[2] and (given[1] < wanted[1] or guessed):
        return "stronger modal", [Edit(given[0], wanted[0], Relation.REVERSE, "modality", UP)]
    return None


def _takes_a_clause(words: Sequence[Lexeme], at: int) -> bool:
    """Unlike "claimed the estate". One who is cited is doubted only if a party to a dispute."""
    if words[at].lemma == "according to":
        return any(word.lemma in discourse.PARTIES for word in words[at + 1 : at + 5])
    return (
        words[at].kind != VERB
        or words[at + 1].kind == STOP
        or any(
            word.text in ("that", "of", "to") or word.tag == "VBG"
            for word in words[at + 1 : at + 3]
        )
    )


def _only_reported(source: Utterance, claim: Reading) -> Lead | None:
    words = source.words
    if any(w.lemma in _HEDGING or w.modality for w in claim.words):
        return None
    if any(word.lemma in discourse.MISTAKEN for word in words) and claim.negations:
        return None  # What was falsely claimed is denied.
    verbs = {word.lemma for word in claim.words if word.kind in (VERB, ADJECTIVE)}
    kept = _content(claim.words)
    for at, word in enumerate(words):
        if word.lemma not in discourse.DISTANCING or word.kind == ADJECTIVE:
            continue
        if word.kind == NOUN and words[at + 1].text not in ("that", "of"):
            continue
        if not _takes_a_clause(words, at):
            continue
        tail = words[at + 1].kind == STOP or word.lemma == "according to"
        governed = _content(words if tail else words[at + 1 :])
        if verbs & governed or (not verbs and kept <= governed):
            return "only reported", [Edit(word, None, None, "reported, and not claimed", UP)]
    quoted = source.quoted or kept <= _content(source.quotation)
    if quoted or source.label in discourse.HEARSAY_LABELS:
        return "only reported", [Edit(words[:-1], None, None, "reported, and not claimed", UP)]
    return None


def _is_needed(words: Sequence[Lexeme], at: int) -> bool:
    word, following = words[at], words[at + 1]
    if word.lemma in _RANKS:
        return following.tag in ("JJS", "RBS") or following.text == "most"
    if following.kind not in (NOUN, ADJECTIVE) or word.kind not in (NOUN, ADJECTIVE):
        return False
    pair = (word.lemma, following.lemma)
    return word.text in vocabulary.NON_INTERSECTIVE or pair in vocabulary.NOT_THE_HEAD


def _is_relative(word: Lexeme, following: Lexeme, claim: Reading) -> bool:
    """A small elephant need not be small, nor the taller of two tall."""
    last = claim.words[-1]
    if last.kind != ADJECTIVE or last.tag != "JJ" or claim.words[-2:][0].lemma != "be":
        return False
    if following.text == "than":
        return (
            last.text in WordNet.load().base_forms(word.text, ADJECTIVE)[-1:]
            and word.text != last.text
        )
    return (
        word.text == last.text
        and word.text in vocabulary.RELATIVE_ADJECTIVES
        and following.kind == NOUN
    )


def _needed_modifier(source: Utterance, claim: Reading) -> Lead | None:
    words, kept = source.words, {word.lemma for word in claim.words}
    if len(words) > _SHORT or not _content(claim.words[:-1]) <= _content(words):
        return None
    for at, word in enumerate(words[:-1]):
        if _is_needed(words, at) and word.lemma not in kept and words[at + 1].lemma in kept:
            return "modifier needed", [Edit(word, None, None, "changes the claim", UP)]
        if _is_relative(word, words[at + 1], claim):
            return "modifier needed", [Edit(words[at + 1], None, None, "sets the standard", UP)]
    return None


def _findings_ruled_out(words: Sequence[Lexeme]) -> set[str]:
    for at, word in enumerate(words[:-1]):
        particle = _RULING_OUT.get(word.lemma)
        if particle and words[at + 1].lemma == particle and word.text != "rule":
            after = _phrase_from(words, at)[2:6]
            passive = not any(other.kind == NOUN for other in after[:3])
            return {w.lemma for w in (words[:at] if passive else after) if w.kind == NOUN}
    return set()


def _ruled_out(source: Utterance, claim: Reading) -> Lead | None:
    absent = _findings_ruled_out(source.words)
    if not absent or any(_is_negative(w) or w.modality for w in (*source.words, *claim.words)):
        return None
    if _findings_ruled_out([*claim.words, source.words[-1]]):
        return None
    found = [word for word in claim.words if word.lemma in absent]
    verbs = {word.lemma for word in claim.words if word.kind == VERB}
    others = {word.lemma for word in claim.words if word.kind == ADJECTIVE} - {
        "present",
        "positive",
    }
    if (
        found
        and found[-1].lemma == claim.words[-1].lemma
        and verbs <= discourse.FINDING
        and not others
    ):
        return "ruled out", [Edit(source.words[:-1], found, Relation.EXCLUSION, "ruled out", UP)]
    return None


_CHECKS: tuple[Callable[[Utterance, Reading], Lead | None], ...] = (
    _dropped_condition,
    _stronger_modal,
    _only_reported,
    _needed_modifier,
)


def _states_the_case(premise: Reading, rule: Utterance) -> bool:
    """Whether another sentence speaks of the rule's condition, and so may meet it."""
    others = [word for each in premise.utterances if each is not rule for word in each.words]
    denied = any(map(_is_negative, others))
    return any(
        _content(others) & _content(phrase) and denied == any(map(_is_negative, phrase))
        for phrase in (_conditions(rule.words) if others else ())
    )


def overreach(premise: Reading, claim: Reading) -> Lead | None:
    wanted = _content(claim.words)
    if not wanted or len(claim.utterances) > 1 or not premise.utterances:
        return None
    shares = [len(wanted & _content(each.words)) / len(wanted) for each in premise.utterances]
    best = max(shares)
    if not best or shares.count(best) > 1:
        return None
    source = premise.utterances[shares.index(best)]
    if lead := _ruled_out(source, claim):
        return lead
    if len(source.words) > _LONG:
        return None
    checks = _CHECKS if best >= _SHARED else (_needed_modifier,)
    if _states_the_case(premise, source):
        checks = tuple(check for check in checks if check is not _dropped_condition)
    leads = (check(source, claim) for check in checks)
    return next(filter(None, leads), None)
