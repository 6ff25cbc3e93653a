"""A statement as its terms: who must or may do what, how much, and on what condition.

Rules are often misparsed, so this goes by the order of the words, and leans little on the tree.
Every token is in a term, or is on a short list of those that say nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from entailkit.documents.comparison import wording
from entailkit.documents.comparison.force import STATES, Force, find_forces
from entailkit.documents.comparison.values import UPPER, Value, find_values
from entailkit.documents.terms import key_of
from entailkit.lexicon.senses import entry
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.knowledge.terms import singular
from entailkit.syntax.document import Document, Token

WORD, VALUE, LINK, OPERATOR = "word", "value", "link", "operator"
SUBJECT, PREDICATE, CONDITION, EXCEPTION = "subject", "predicate", "condition", "exception"
_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_PARTIES = ("person", "organization", "people")
_MEASURING = ("worth", "value", "cost", "weigh", "aged", "age", "total")
_SILENT = frozenset([*',.;:!()[]"-', "--", "...", ""])
_FINITE = ("VBZ", "VBP", "VBD")
_OPENERS = wording.CONDITIONS | {"when", "that", "which", "who", "whose", "unless"}
_LONGEST_PHRASE = 5
_DENYING = re.compile(r"no|neither|never|nobody|none")


@dataclass(frozen=True, eq=False)
class Term:
    """Tokens `first` to `end`. `link` is the key of the link that governs it, if any."""

    kind: str
    key: str
    first: int
    end: int
    lemma: str = ""
    word_class: str = ""
    party: bool = False
    name: bool = False
    plural: bool = False
    value: Value | None = None
    zone: str = PREDICATE
    link: str = ""
    determiner: str = ""

    @property
    def weak(self) -> bool:
        return self.kind == LINK and self.key in wording.WEAK_LINKS


@dataclass(frozen=True, eq=False)
class Gist:
    """`emphatic` is true where "always" or "never" leaves no room for a special case."""

    document: Document
    force: Force
    terms: tuple[Term, ...]
    passive: bool
    emphatic: bool
    fragment: bool

    def span(self, part: Term | Force) -> tuple[int, int]:
        tokens = self.document.tokens[part.first : part.end]
        return (tokens[0].start, tokens[-1].end) if tokens else (0, 0)

    def text(self, part: Term | Force) -> str:
        return self.document.text[slice(*self.span(part))]

    def after(self, term: Term) -> Sequence[Term]:
        return self.terms[self.terms.index(term) + 1 :]

    def before(self, term: Term) -> Term | None:
        at = self.terms.index(term)
        return self.terms[at - 1] if at else None

    def role(self, term: Term) -> str:
        """Who acts and what is acted on, in either voice, or else the link that governs a term."""
        if term.link == "by" and self.passive:
            return "agent"
        if term.link or term.zone not in (SUBJECT, PREDICATE):
            return term.link or term.zone
        return "agent" if term.zone == SUBJECT and not self.passive else "patient"


def is_condition(gist: Gist, term: Term) -> bool:
    """Whether an amount picks out cases, as in "orders over $500", and does not set a value."""
    before = gist.before(term)
    if term.zone == SUBJECT:
        return before is not None and before.key != "of" and not gist.force.verbless
    if term.zone in (CONDITION, EXCEPTION):
        return True
    if not (term.value and term.value.amount.complement()) or term.value.repeats:
        return False
    while before and before.lemma in _MEASURING and before.zone == PREDICATE:
        before = gist.before(before)
    spoken = term.value.cue in ("within", "for", "at", "no", "not", "by", "before", "limit", "a")
    noun = before is not None and before.zone == PREDICATE and before.plural
    return (noun and not spoken and not term.value.lasts) or term.link in ("for", "with")


@lru_cache(50_000)
def is_party(noun: str) -> bool:
    """Whether a noun first of all means a person or a body of people."""
    if noun in wording.PARTIES or (found := entry(noun, "n")) is None:
        return noun in wording.PARTIES
    above = WordNet.load().ancestors(found.main)
    return any(WordNet.load().senses(kind, "n")[0] in above for kind in _PARTIES)


def _fronted(tokens: Sequence[Token], forces: Sequence[Force]) -> int:
    """Where the subject starts, after "If it rains," or "Within 5 days,"."""
    first = tokens[0]
    opens = first.pos in ("ADP", "SCONJ", "ADV") or first.tag in ("WRB", "TO", "VBN")
    if not (opens or first.norm in ("subject", "except", "should")) or first.norm == "only":
        return 0
    last = forces[-1].first if forces else len(tokens) - 2
    commas = [token.position + 1 for token in tokens[:last] if token.norm == ","]
    subjects = [t.position for t in tokens if "subj" in t.dep and tokens[t.head].dep == "ROOT"]
    before = [at for at in commas if subjects and at <= subjects[0]]
    if commas:
        return before[-1] if before else commas[0]
    if subjects and first.norm in _OPENERS:
        return min([subjects[0], *(t.position for t in tokens if t.head == subjects[0])])
    return 0


def _main_force(tokens: Sequence[Token], forces: Sequence[Force], start: int) -> Force | None:
    """The first force or finite verb after the subject that no inner clause has a claim to."""
    starts, waiting, free = {force.first: force for force in forces}, False, start
    for token in tokens[start:]:
        at = token.position
        if at < free:
            continue
        if at in starts:
            if not waiting or starts[at] is forces[-1]:
                return starts[at]
            waiting, free = False, starts[at].end
        elif token.norm in _OPENERS and token.pos != "DET":
            waiting = True
        elif token.tag in _FINITE:
            root = token.dep == "ROOT" or (
                token.dep.startswith("aux") and tokens[token.head].dep == "ROOT"
            )
            if root and not (waiting and forces and forces[-1].first > at):
                return _stated(tokens, at, "did" * (token.tag == "VBD"))
            waiting = False
    verbs = [t for t in tokens[start:] if t.tag in _FINITE[:2] or (t.tag, t.dep) == ("VB", "ROOT")]
    return _stated(tokens, verbs[0].position, "") if verbs else None


def _stated(tokens: Sequence[Token], at: int, shade: str) -> Force:
    following = [token.norm for token in tokens[at + 1 : at + 3]]
    denial = (
        2 if following == ["no", "longer"] else int(following[:1] in (["not"], ["n't"], ["never"]))
    )
    if denial:
        return Force(
            STATES, True, at + (tokens[at].lemma not in ("be", "do")), at + 1 + denial, shade
        )
    if at and tokens[at - 1].norm == "never":
        return Force(STATES, True, at - 1, at, shade)
    return Force(STATES, False, at, at, shade)


def _command(tokens: Sequence[Token], start: int) -> Force | None:
    words = [token.norm for token in tokens[start : start + 2]]
    if words in (["do", "not"], ["do", "n't"]):
        return Force(MUST, True, start, start + 2)
    verb = start + (words[:1] in (["never"], ["always"], ["please"]))
    modal = any(token.tag == "MD" and token.head == verb for token in tokens)
    if verb < len(tokens) and tokens[verb].tag == "VB" and not modal:
        return Force(MUST, words[0] == "never", start, verb)
    return None


def _phrase(tokens: Sequence[Token], at: int, stop: int) -> tuple[str | None, int]:
    """The wording that stands for the longest known phrase here. It is "" for an idle one."""
    for end in range(min(stop, at + _LONGEST_PHRASE), at, -1):
        run = tokens[at:end]
        for words in (tuple(t.norm for t in run), tuple(t.lemma for t in run)):
            if words in wording.ALIKE:
                return wording.ALIKE[words], end
            if words in wording.IDLE and not (run[0].word.isupper() and len(run[0].word) == 2):
                return "", end
    return None, at + 1


def _word(tokens: Sequence[Token], at: int, end: int, alike: str | None) -> Term:
    token = tokens[at]
    word = alike or token.norm
    if word == "following" and token.dep == "prep":
        word = "after"
    if word in wording.WEAK_LINKS or word in wording.STRONG_LINKS or word == "according to":
        return Term(LINK, word, at, end)
    if word in wording.OPERATORS or word == "n't" or not any(map(str.isalnum, word)):
        return Term(OPERATOR, "not" if word == "n't" else word, at, end)
    word_class = _CLASSES.get(tokens[end - 1].pos, _CLASSES.get(token.pos, ""))
    word_class = "r" if token.pos == "ADP" and end > at + 1 else word_class
    word_class = "a" if token.dep == "amod" and word_class == "v" else word_class
    lemma = alike or (singular(word) if word_class == "n" else token.lemma)
    party = lemma in wording.PARTIES or (word_class == "n" and is_party(lemma))
    capital = token.word[1:] != token.word[1:].lower() or (at > 0 and token.word[0].isupper())
    name = not word.replace(" ", "").isalpha() or token.pos == "NUM" or (capital and not alike)
    if len(token.word) <= 4 and at and tokens[at - 1].pos == "NUM" and capital:
        key = token.word  # 5 MB is not 5 Mb.
    elif party or " " in lemma or not word.isalpha():
        key = lemma if word.isalpha() else word
    else:
        key = key_of(alike or word) or lemma
    return Term(WORD, key, at, end, lemma, word_class, party, name, token.tag in ("NNS", "NNPS"))


def _terms(
    tokens: Sequence[Token], force: Force, forces: Sequence[Force], values: Sequence[Value]
) -> Iterator[Term]:
    fixed = [Term(VALUE, "", value.first, value.end, value=value) for value in values]
    fixed += [Term(OPERATOR, other.name, other.first, other.end) for other in forces]
    fixed.append(Term(OPERATOR, "", len(tokens), len(tokens)))
    at, determiner = 0, ""
    for following in sorted(fixed, key=lambda term: (term.first, term.end)):
        while at < following.first:
            token = tokens[at]
            alike, end = _phrase(tokens, at, following.first)
            labels = token.word == "A" and at > 0 and tokens[at - 1].pos in ("NOUN", "PROPN")
            if alike is None and token.norm in wording.DETERMINERS and not labels:
                determiner = wording.DETERMINERS[token.norm]
            elif alike == "" and token.norm in ("the", "this"):
                determiner = determiner or "the"
            elif alike != "" and token.norm not in _SILENT:
                if not force.first <= at < force.end:
                    yield replace(_word(tokens, at, end, alike), determiner=determiner)
                determiner = ""
            at = end
        if following.kind == OPERATOR and following.first == force.first:
            asides = (t.position for t in tokens[force.first : force.end] if t.norm == "only")
            yield from (Term(OPERATOR, "only", place, place + 1) for place in asides)
        elif following.kind == VALUE or following.key:
            yield following
        at, determiner = max(at, following.end), ""
        at += following.kind == VALUE and at < len(tokens) and tokens[at].norm in ("old", "long")


def _placed(
    terms: Sequence[Term], tokens: Sequence[Token], start: int, verb: int
) -> Iterator[Term]:
    """Give each term its zone and its link."""
    clause, link, last, delay = "", "", 0, False
    for term in terms:
        crossed = any(last <= edge <= term.first for edge in (start, verb))
        if crossed or any(token.norm == ";" for token in tokens[last : term.first]):
            clause = link = ""
        elif any(token.norm in ",)" for token in tokens[last : term.first]):
            link = ""
        if term.key in ("after", "from") and delay:
            term = replace(term, key="of")  # "Within 5 days of" is "within 5 days after".
        delay = bool(term.value and term.value.bound in UPPER and term.value.lasts)
        if term.kind == LINK:
            if term.key in wording.EXCEPTIONS:
                clause = EXCEPTION
            elif term.key in wording.CONDITIONS:
                clause = clause or CONDITION
            if term.key not in ("of", "and", "or"):
                link = term.key
        elif term.word_class == "v" and link == "to":
            link = ""
        zone = PREDICATE if term.first >= verb or term.first < start else SUBJECT
        yield replace(term, zone=clause or zone, link=link)
        last = term.first + 1


def read_gist(document: Document) -> Gist:
    tokens = document.tokens
    values = find_values(tokens)
    inside = {at for value in values for at in range(value.first, value.end)}
    forces = [force for force in find_forces(tokens) if force.first not in inside]
    start = _fronted(tokens, forces)
    found = _command(tokens, start) or _main_force(tokens, forces, start)
    force = found or Force(STATES, False, 0, 0)
    if force.negated and force.end - 1 in inside:  # The "not" of "must not more than".
        force = force._replace(negated=False, end=force.end - 1)
    terms = list(_placed(list(_terms(tokens, force, forces, values)), tokens, start, force.first))
    emphatic = any(t.key == key_of("always") for t in terms) or any(
        token.norm in ("never", "always", "circumstances") for token in tokens[: force.end]
    )
    terms = [term for term in terms if term.key != key_of("always")]
    opening = next((term for term in terms if term.zone == SUBJECT), None)
    if opening and opening.kind == OPERATOR and _DENYING.fullmatch(opening.key):
        binding = force.level > 0 and tokens[force.first].tag == "MD"
        force = force._replace(negated=not force.negated) if binding else force.denied()
        terms, emphatic = [term for term in terms if term is not opening], True
    if force.shade == "will":
        promised = any(term.party and term.zone == SUBJECT for term in terms)
        force = force._replace(shade="", level=MUST if promised else STATES)
    verbs = [t for t in tokens[force.first : force.end + 4] if t.pos in ("VERB", "AUX")]
    verbs = [t for t in verbs if t.position >= force.end or force.level == STATES]
    passive = len(verbs) > 1 and verbs[0].lemma == "be" and verbs[1].tag == "VBN"
    verbless = force.verbless and force.level in (MUST, MAY)
    return Gist(document, force, tuple(terms), passive or verbless, emphatic, found is None)
