"""Many wordings of one meaning, rewritten as one before the grammar sees them."""

from __future__ import annotations

from copy import copy

from entailkit.logic.calculus.amounts import MORE_THAN
from entailkit.logic.calculus.modality import ABILITY, DEONTIC, MAY, MUST, UNCLEAR, Modality
from entailkit.logic.calculus.quantifiers import counting
from entailkit.logic.english import discourse, modals, vocabulary
from entailkit.logic.frontend.tagging import VERBAL, as_verb
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    MODAL,
    NOT,
    NOUN,
    PREPOSITION,
    STOP,
    VERB,
    Lexeme,
)

OCCUR, SO = "(occur)", "(so)"
_LONGEST_KEY, _LONGEST_PHRASE = 6, 5
_LABELS = discourse.FALSE_LABELS | discourse.HEARSAY_LABELS
_TRIGGERS = frozenset(["be", "have", "need", "ought", "exceed"])
# What replaces the words, and the position after the last of them.
Rewrite = tuple[list[Lexeme], int]


def _recast(word: Lexeme, kind: str, lemma: str, tag: str | None = None) -> Lexeme:
    other = copy(word)
    other.kind, other.lemma, other.tag, other.name = kind, lemma, tag or word.tag, False
    return other


def _modal(words: list[Lexeme], force: int, negated: bool, denied: bool) -> list[Lexeme]:
    """One modal for the words, and "not" inside it. `denied` is a "not" that stood outside."""
    if denied:
        force, negated = -force, not negated
    past = any(word.tag == "VBD" for word in words[:2])
    lemma = modals.FORCE_NAMES.get(force, "should")
    modal = _recast(words[0], MODAL, lemma, "VBD" if past else "MD")
    modal.text, modal.end = " ".join(word.text for word in words), words[-1].end
    modal.modality = Modality(force, DEONTIC)
    if not negated:
        return [modal]
    denial = _recast(next((w for w in words if w.kind == NOT), words[-1]), NOT, "not")
    denial.text = "not"
    return [modal, denial]


def _infinitive(word: Lexeme) -> Lexeme | None:
    if word.kind == AUXILIARY:
        return _recast(word, AUXILIARY, word.lemma, "VB")
    found = as_verb(word.text)
    return _recast(word, VERB, found[0], "VB") if found else None


def _after_be(words: list[Lexeme], start: int, at: int, denied: bool) -> Rewrite | None:
    """As in "is required to pay", "is prohibited from parking" and "is optional"."""
    denied = denied != (words[at + 1].text in ("not", "n't"))
    at += 1 + (words[at + 1].text in ("not", "n't"))
    at += words[at].text == "strictly"
    word, mark, verb = words[at : at + 3]
    if [other.text for other in words[at : at + 4]] == ["under", "no", "obligation", "to"]:
        plain = _infinitive(words[at + 4])
        return (
            ([*_modal(words[start : at + 4], MUST, False, not denied), plain], at + 5)
            if plain
            else None
        )
    if word.text not in modals.PARTICIPLES:
        return None
    force, negated = modals.PARTICIPLES[word.text]
    gerund = mark.text == "from" and negated and verb.text.endswith("ing")
    if gerund or (mark.text == "to" and verb.kind in (VERB, AUXILIARY, NOUN)):
        subject = words[start - 1]
        needed = subject.lemma in discourse.PRECONDITIONS | modals.PREREQUISITES
        of_a_thing = needed and word.text in modals.ALSO_OF_THINGS
        if of_a_thing or subject.text == "it" or not (plain := _infinitive(verb)):
            return None
        return [*_modal(words[start : at + 2], force, negated, denied), plain], at + 3
    if word.text in modals.NEED_A_VERB or mark.kind in (NOUN, ADJECTIVE, NOT) or mark.quantifier:
        return None
    event = _recast(word, VERB, OCCUR, "VB")
    event.text = OCCUR
    return [*_modal(words[start : at + 1], force, negated, denied), event], at + 1


def _periphrasis(words: list[Lexeme], start: int) -> Rewrite | None:
    """A modal of several words, with any "do not" or "shall" before it."""
    at, denied = start, False
    if words[at].text in ("do", "does", "did", "shall"):
        denied = words[at + 1].text in ("not", "n't")
        at += 1 + denied
    word, following = words[at], words[at + 1]
    if word.lemma == "be" and word.tag != "VBG":
        return _after_be(words, start, at, denied)
    if word.lemma == "need" and following.text in ("not", "n't"):
        return _modal(words[start : at + 2], MUST, False, True), at + 2
    if word.lemma == "have" and [w.text for w in words[at + 1 : at + 4]] == ["the", "right", "to"]:
        force, end = MAY, at + 4
    elif word.lemma in ("have", "need", "ought") and word.kind in VERBAL and following.text == "to":
        force, end = modals.AUXILIARIES["should" if word.lemma == "ought" else "must"].force, at + 2
    else:
        return None
    verb = _infinitive(words[end])
    return ([*_modal(words[start:end], force, False, denied), verb], end + 1) if verb else None


def _read_auxiliary(word: Lexeme, following: Lexeme) -> None:
    """The "not" of "cannot" and "may not" denies the modal, and that of "must not" the verb."""
    word.modality = modals.AUXILIARIES[word.lemma]
    if following.kind == NOT and word.modality.flavour == ABILITY:
        word.modality = word.modality.dual
    elif following.kind == NOT and word.lemma == "may":
        word.modality = Modality(MUST, UNCLEAR)


def _exceed(words: list[Lexeme], at: int) -> Rewrite | None:
    """To exceed 5 kg is to be more than 5 kg."""
    word = words[at]
    if word.lemma != "exceed" or word.tag in ("VBG", "VBN"):
        return None
    limit = copy(words[at + 1])
    if limit.amount and not limit.amount.stated and (more := limit.amount.with_bound(MORE_THAN)):
        limit.amount = more
    elif limit.quantifier and limit.quantifier.bare:
        limit.quantifier = counting(MORE_THAN, limit.quantifier.number or 0)
        limit.lemma = limit.quantifier.name
    else:
        return None
    return [_recast(word, AUXILIARY, "be"), limit], at + 2


def _repeats_preposition(done: list[Lexeme], word: Lexeme) -> bool:
    """As the second "by" of "by card or by cheque"."""
    if not word.text or not done or done[-1].kind != CONJUNCTION:
        return False
    before = done[-2 : -2 - _LONGEST_PHRASE : -1]
    opener = next((w for w in before if w.kind in (PREPOSITION, COMMA) or w.kind in VERBAL), None)
    return opener is not None and opener.text == word.text


def _uninverted(words: list[Lexeme]) -> list[Lexeme]:
    """ "At no time may a guest enter" is "a guest may not enter"."""
    opener = " ".join(word.text for word in words[:3])
    if opener not in discourse.NEGATIVE_OPENERS or words[3].kind != MODAL:
        return words
    verb = next((at for at in range(5, len(words)) if words[at].tag == "VB"), None)
    if verb is None:
        return words
    denial = _recast(words[0], NOT, "not")
    denial.text, denial.end = "not", words[2].end
    return [*words[4:verb], _recast(words[3], MODAL, "shall"), denial, *words[verb:]]


def _unlabelled(words: list[Lexeme]) -> list[Lexeme]:
    """The words after "Myth:" or "Claim:". The label is weighed with the whole sentence."""
    labelled = len(words) > 4 and words[1].text == ":" and words[0].text in _LABELS
    return words[2:] if labelled else words


def _key_and_value(words: list[Lexeme]) -> list[Lexeme]:
    """Read "Status: approved" and "Backups: ✅" as clauses."""
    colons = [at for at, word in enumerate(words) if word.text == ":"]
    if len(colons) != 1 or not 0 < (at := colons[0]) <= _LONGEST_KEY or at + 2 == len(words):
        return words
    key, value = words[:at], words[at + 1 : -1]
    finite = any(w.kind in (AUXILIARY, MODAL) for w in words)
    if finite or (len(value) > 1 and any(w.kind == VERB for w in value[1:])):
        return words
    key = [_recast(w, NOUN, w.text, "NN") if w.kind == VERB else w for w in key]
    copula = _recast(words[at], AUXILIARY, "be", "VBZ")
    if len(value) == 1 and value[0].text in discourse.YES | discourse.NO:
        so = _recast(value[0], ADJECTIVE, SO, "JJ")
        so.text, so.quantifier = SO, None
        denial = _recast(so, NOT, "not")
        value = [denial, so] if value[0].text in discourse.NO else [so]
    elif len(value) == 1 and value[0].kind == VERB:
        value = [_recast(value[0], ADJECTIVE, value[0].text, "JJ")]
    return [*key, copula, *value, words[-1]]


def rewritten(sentence: list[Lexeme]) -> list[Lexeme]:
    """The words of one sentence, which end with a stop."""
    sentence = _key_and_value(_uninverted(_unlabelled(sentence)))
    words, at = sentence + sentence[-1:] * 6, 0
    done: list[Lexeme] = []
    while (word := words[at]).kind != STOP:
        found = None
        if word.lemma in _TRIGGERS or word.text in ("do", "does", "did", "shall"):
            helped = bool(done) and done[-1].kind in (MODAL, AUXILIARY)
            found = _exceed(words, at) or (None if helped else _periphrasis(words, at))
        if found:
            done += found[0]
            at = found[1]
            continue
        if word.kind == MODAL and word.lemma in modals.AUXILIARIES:
            _read_auxiliary(word, words[at + 1])
        elif word.text in ("including", "excluding") and words[at - 1].kind != AUXILIARY:
            word.kind, word.lemma = PREPOSITION, vocabulary.SAME_AS.get(word.text, word.text)
        if word.kind == PREPOSITION and _repeats_preposition(done, word):
            done[-1].end = word.end
        else:
            done.append(word)
        at += 1
    return [*done, word]
