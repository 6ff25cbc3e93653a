"""Word classes settled by their neighbours, since a tagger often errs on short or odd sentences."""

from __future__ import annotations

from functools import lru_cache
from itertools import takewhile

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.english import vocabulary
from entailkit.logic.english.quantifiers import CURRENCIES
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    DETERMINER,
    IDLE,
    MODAL,
    NO,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    STOP,
    SUBORDINATOR,
    THE,
    TO,
    VERB,
    Lexeme,
)

VERBAL = frozenset([VERB, AUXILIARY, MODAL])
NOMINAL = frozenset([NOUN, ADJECTIVE])
IF_THEN = "IF-THEN"  # The tag of an "if" that a "then" answers.
_BEFORE_MISTAGGED = frozenset([CONJUNCTION, NOT, AUXILIARY, MODAL])
_ARTICLES = frozenset(["a", "an", "the", "every", "no", "not a", "not an"])
_PAIRED = {"both": "and", "either": "or", "neither": "nor"}
_TAKE_GERUND = frozenset(["stop", "quit", "deny", "finish"])
_CONDITIONAL_PARTICIPLES = frozenset(["provided", "providing", "assuming", "supposing"])
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they", "there"])


@lru_cache(50_000)
def as_verb(text: str) -> tuple[str, bool] | None:
    """The verb that a word may be a form of, and whether it is mostly used as one."""
    wordnet = WordNet.load()
    if not (forms := wordnet.base_forms(text, VERB)):
        return None
    lemma = max(forms, key=lambda form: sum(wordnet.tag_counts(form, VERB)))
    nouns = wordnet.base_forms(text, NOUN)
    as_noun = max((sum(wordnet.tag_counts(form, NOUN)) for form in nouns), default=0)
    return lemma, sum(wordnet.tag_counts(lemma, VERB)) > as_noun


def verb_tag(text: str, lemma: str) -> str:
    """The tag that a verb's spelling suggests."""
    if text == lemma:
        return "VBP"
    return "VBG" if text.endswith("ing") else "VBZ" if text.endswith("s") else "VBD"


def _make_verb(word: Lexeme, tag: str) -> None:
    if not word.amount and (found := as_verb(word.text)):
        word.kind, word.lemma, word.name, word.dep = VERB, found[0], False, "ROOT"
        word.tag = "VBG" if word.text.endswith("ing") else tag


def _make_noun(word: Lexeme) -> None:
    forms = WordNet.load().base_forms(word.text, NOUN)
    word.kind, word.lemma = NOUN, forms[-1] if forms else word.text


def _settle_verb(before: Lexeme, word: Lexeme, after: Lexeme) -> None:
    opened = before.kind == POSSESSIVE or before.text in _ARTICLES or before.tag == "PRP$"
    if word.lemma == "get" and after.kind == VERB and after.tag in ("VBN", "VBD"):
        word.kind, word.lemma = AUXILIARY, "be"
        return
    if word.tag == "VBG" and before.kind == VERB and before.lemma in _TAKE_GERUND:
        return
    participle = word.tag in ("VBG", "VBN", "VBD")
    if after.kind in NOMINAL and (
        opened
        or (participle and before.kind == DETERMINER)
        or (word.dep in ("amod", "compound") and before.kind not in (NOUN, AUXILIARY, PRONOUN))
    ):
        word.kind, word.lemma = ADJECTIVE, word.text
    elif opened or (
        before.kind == PREPOSITION
        and word.tag in ("VB", "VBP")
        and (word.dep == "pobj" or before.lemma in (vocabulary.EXCEPT, vocabulary.INCLUDING))
    ):
        _make_noun(word)
    elif (word.tag, word.dep, before.kind) == ("VBN", "ROOT", NOUN) and after.kind in NOMINAL:
        word.tag = "VBD"  # With an object and no helper, it is no participle.
    elif word.tag[0] != "V":
        word.tag = verb_tag(word.text, word.lemma)


def _settle_nominal(words: list[Lexeme], at: int, existential: bool) -> None:
    """A noun or adjective that stands where only a verb can is a verb."""
    earlier, before, word, after = (words[max(at + step, -1)] for step in (-2, -1, 0, 1))
    gerund = word.text.endswith("ing")
    if before.kind == CONJUNCTION:
        if earlier.kind == VERB and after.kind not in NOMINAL and after.kind not in VERBAL:
            _make_verb(word, earlier.tag)
    elif word.kind == ADJECTIVE and before.kind == AUXILIARY and after.lemma == "by":
        _make_verb(word, "VBN")
    elif before.kind in _BEFORE_MISTAGGED:
        helper = earlier if before.kind == NOT else before
        progressive = (
            helper.lemma == "be" and gerund and (word.kind == NOUN or after.kind == DETERMINER)
        )
        if progressive or helper.kind == MODAL or (helper.lemma == "do" and before.kind == NOT):
            _make_verb(word, "VB")
    elif existential and gerund and before.kind in (NOUN, PRONOUN, ADVERB):
        found = as_verb(word.text)
        if found and found[1]:
            _make_verb(word, "VBG")


def _settle_that(before: Lexeme, word: Lexeme, after: Lexeme) -> None:
    if before.kind in (NOUN, PRONOUN) and word.tag != "DT" and word.dep != "mark":
        word.kind, word.lemma = RELATIVE, "who"
    elif word.tag in ("DT", "RB") or before.kind in (STOP, PREPOSITION):
        word.kind, word.lemma, word.quantifier = DETERMINER, "the", THE
    elif after.kind in VERBAL:
        word.kind, word.lemma = RELATIVE, "who"
    else:
        word.kind = SUBORDINATOR


def _settle_determiner(words: list[Lexeme], at: int) -> None:
    before, word, after = words[at - 1], words[at], words[at + 1]
    if word.text in _PAIRED:
        partner = next((w for w in words[at + 1 : at + 12] if w.kind == CONJUNCTION), None)
        if partner and partner.text == _PAIRED[word.text]:
            if word.text == "neither":
                word.kind, word.lemma = NOT, "neither"
                if before.text in _SUBJECTS - {"it", "you"} or before.dep == "nsubj":
                    for verb in (after, words[words.index(partner, at) + 1]):
                        if verb.kind == NOUN:
                            _make_verb(verb, "VBZ" if verb.text.endswith("s") else "VBP")
            elif word.text == "either" or after.tag != "NNS":
                word.kind = IDLE
            return
    counts = word.quantifier is not None and word.lemma[0].isdigit() and word.end == word.start + 1
    if word.text == "no" and before.kind == STOP and after.kind == COMMA:
        word.kind = IDLE
    elif counts and before.text in vocabulary.NUMBERED:  # "Stage 4 cancer" counts nothing.
        word.kind, word.quantifier = NOUN, None
        _make_noun(before)
    elif counts and before.text in ("a", "an") and after.kind in NOMINAL and after.tag != "NNS":
        word.kind, word.quantifier = ADJECTIVE, None  # Nor does "a 5 star hotel".
    elif word.text == "half" and after.kind == ADJECTIVE and words[at + 2].kind not in NOMINAL:
        word.kind, word.quantifier = ADVERB, None
    elif word.text == "not all" and before.kind in (AUXILIARY, MODAL) and at > 2:
        # "The guests did not all leave" is "not all the guests left".
        if words[at - 3].text == "the" and (after.kind in VERBAL or after.kind == ADJECTIVE):
            words[at - 3].quantifier, words[at - 3].lemma = word.quantifier, word.lemma
            word.kind = IDLE
    elif word.text in ("all", "both", "each", "either") and after.kind not in NOMINAL:
        if before.kind in (NOUN, PRONOUN, AUXILIARY) and after.kind != DETERMINER:
            word.kind = IDLE  # It has floated off its noun.
    elif before.text in CURRENCIES:
        words[at - 1], words[at] = word, before
    elif word.quantifier and word.quantifier.number is not None and word.end == word.start + 1:
        year = len(word.text) == 4 and word.text[:2] in ("18", "19", "20") and after.tag != "NNS"
        if year or (before.kind in NOMINAL and after.kind not in NOMINAL):
            word.kind, word.quantifier = NOUN, None


def _find_verb(sentence: list[Lexeme]) -> None:
    """Turn a noun into the verb that the sentence lacks, as in "some dogs bark"."""
    best, best_score = None, 1
    for before, word, after in zip(sentence, sentence[1:], sentence[2:], strict=False):
        if word.kind not in (NOUN, ADJECTIVE, PREPOSITION) or not word.text or word.amount:
            continue
        if not (found := as_verb(word.text)):
            continue
        inflected = found[0] != word.text
        # After a relative clause, the verb may follow another.
        nested = (
            inflected and found[1] and before.kind in (VERB, PREPOSITION) and word.text[-1] != "s"
        )
        if before.kind not in (NOUN, PRONOUN, RELATIVE) and not (
            nested and any(w.kind == RELATIVE for w in sentence[:20])
        ):
            continue
        plural = before.tag in ("NNS", "NNPS") or before.kind != NOUN or bool(before.amount)
        if plural or inflected:
            score = 2 * plural + 2 * found[1] + 2 * (after.kind == DETERMINER)
            score += 2 * (before.name or sentence[0].text in ("every", "no", "each"))
            score += sentence[0].kind == DETERMINER
            score += inflected
            if score > best_score:
                best, best_score = word, score
    if best:
        _make_verb(best, "VBZ" if best.text.endswith("s") else "VBP")


def _is_gerund(word: Lexeme, after: Lexeme) -> bool:
    return word.text.endswith("ing") and after.kind in NOMINAL


def _is_predicative(word: Lexeme, after: Lexeme) -> bool:
    closed = after.kind in (STOP, COMMA, PREPOSITION)
    return closed and word.text in vocabulary.ADJECTIVES_TOO


def _opens_condition(words: list[Lexeme], at: int) -> bool:
    """As in "Should it rain, we stay", which is no question."""
    if words[at].text not in ("should", "had", "were") or words[at + 1].kind in VERBAL:
        return False
    ahead = words[at : at + 40]
    end = next((n for n, word in enumerate(ahead) if word.kind == STOP), 0)
    return ahead[end].text != "?" and any(word.kind == MODAL for word in ahead[1:end])


def _is_proviso(words: list[Lexeme], at: int) -> bool:
    """As in ", provided the tags are on", and not in "she provided it"."""
    before, after, ahead = words[at - 1], words[at + 1], words[at + 2 : at + 16]
    if before.kind in (PRONOUN, AUXILIARY):
        return False
    if after.text in _SUBJECTS:
        return True
    clause = list(takewhile(lambda word: word.kind not in (COMMA, STOP), ahead))
    finite = any(word.tag in ("VBZ", "VBP", "VBD", "MD") for word in clause)
    if before.kind == STOP:
        return finite and any(word.kind == COMMA for word in ahead)
    # With no comma, the sentence must have had its verb: "the firm provided the data it had".
    late = any(word.kind == MODAL for word in words[:at]) and before.kind != CONJUNCTION
    opens = after.kind == DETERMINER or after.text == "that"
    return finite and after.kind != PREPOSITION and (before.kind == COMMA or (late and opens))


def _is_exception(words: list[Lexeme], at: int, verbs: int) -> bool:
    """As in "every ward but Ward 3" and "all losses, save those from war"."""
    word, before = words[at], words[at - 1]
    if word.text == "but" and before.lemma.startswith(("every", "any", "no", "all")):
        return True
    reach = 4 if verbs else at  # A subject may be long: "every guest in the hall but Ann".
    universal = any(w.text in ("all", "every", "no", "any") for w in words[max(at - reach, 0) : at])
    named = words[at + 1].kind in (NOUN, DETERMINER) and words[at + 1].quantifier is not NO
    last = not any(w.tag in ("VBZ", "VBP", "VBD", "MD") for w in words[at + 1 :])
    set_off = before.kind == (NOUN if word.text == "but" else COMMA)
    set_off = set_off or (word.text == "save" and before.kind == NOUN and verbs > 0)
    return universal and named and set_off and (not verbs or last)


def _is_a_label(before: Lexeme, word: Lexeme) -> bool:
    """As in "Plan A"."""
    return word.token.word == "A" and before.kind == NOUN and not before.token.word.isupper()


def settle(words: list[Lexeme]) -> list[Lexeme]:
    """Repair classes in place, and return the words without those that turn out idle."""
    start = verbs = wanted = 0
    condition = None
    for at, word in enumerate(words):
        kind = word.kind
        if kind == STOP:
            if verbs <= wanted:
                _find_verb(words[start : at + 1])
            start, verbs, wanted, condition = at + 1, 0, 0, None
            continue
        before, after = words[at - 1], words[at + 1]
        existential = words[start].text == "there"
        if at == start and kind in (MODAL, AUXILIARY) and _opens_condition(words, at):
            word.kind, word.lemma = SUBORDINATOR, "if"
        elif at == start and word.text == "not" and after.lemma == "a":
            word.kind, after.quantifier, after.lemma = IDLE, NO, NO.name  # "Not a day passes".
            after.text = f"not {after.text}"
        elif word.text in _CONDITIONAL_PARTICIPLES and _is_proviso(words, at):
            word.kind, word.lemma = SUBORDINATOR, "if"
            if after.text == "that":
                after.kind = IDLE
        elif word.text in ("but", "save", "bar", "barring") and _is_exception(words, at, verbs):
            word.kind, word.lemma = PREPOSITION, "but" if word.text == "but" else vocabulary.EXCEPT
        elif kind == VERB:
            _settle_verb(before, word, after)
        elif kind in NOMINAL:
            if before.kind in _BEFORE_MISTAGGED or existential:
                _settle_nominal(words, at, existential)
            elif before.lemma in _TAKE_GERUND and before.kind == VERB and _is_gerund(word, after):
                _make_verb(word, "VBG")
        elif word.text == "never" and before.text in _ARTICLES and after.kind == VERB:
            word.kind, word.lemma, after.kind = (
                ADVERB,
                word.text,
                ADJECTIVE,
            )  # "A never ending war".
        elif (
            (kind == ADVERB and before.lemma == "be" and _is_predicative(word, after))
            or (word.text == "very" and after.kind == NOUN)
            or (word.text == "only" and before.kind == POSSESSIVE)
        ):
            word.kind = ADJECTIVE
        elif word.text == "then":
            word.kind = COMMA if condition and before.kind not in (COMMA, CONJUNCTION) else IDLE
            if condition and before.kind != CONJUNCTION:
                condition.tag, condition = IF_THEN, None
        elif word.text == "if":
            condition = word
        elif word.text == "that" and kind != IDLE:
            _settle_that(before, word, after)
        elif kind == DETERMINER and _is_a_label(before, word):
            word.kind, word.quantifier, word.name, word.tag = NOUN, None, True, "NNP"
        elif kind == DETERMINER:
            if word.lemma not in ("a", "the"):
                _settle_determiner(words, at)
        elif word.text == "to":
            if after.kind == NOUN and kind == TO:
                _make_verb(after, "VB")
            infinitive = after.kind in VERBAL and after.tag in ("VB", "VBP")
            word.kind = TO if infinitive or (kind == TO and after.kind == ADVERB) else PREPOSITION
        elif word.lemma in vocabulary.SUBORDINATORS and (
            word.dep == "mark"
            or (word.text, before.kind) == ("so", COMMA)
            or (word.text, after.kind) == ("while", PREPOSITION)
        ):
            word.kind = SUBORDINATOR
        verbs += word.kind in VERBAL and before.kind not in (AUXILIARY, MODAL, NOT, TO)
        wanted += word.kind == RELATIVE or word.lemma == "if"
        wanted += kind == CONJUNCTION and before.kind == VERB and after.kind == DETERMINER
    return [word for word in words if word.kind != IDLE]
