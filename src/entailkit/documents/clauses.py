"""Splitting a claim into parts, each of which must hold if the claim does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from entailkit.syntax.document import Document, Token

MOST_PARTS = 6
SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
# With one of these, a part of the sentence may say more than the whole does.
_SCOPING = """if unless when whenever until provided except only either neither nobody none few
whether respectively between together total combined"""
_JOINING = ("and", "but", "yet", "&")
_CONCEDING = ("while", "although", "though", "whereas")
_COMPLEMENTS = ("dobj", "attr", "acomp", "prep")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_LOOSE_ENDS = " ,;:-–—"


def subtree(document: Document, token: Token) -> set[int]:
    found = [token]
    for each in found:  # Grows while it is read.
        found += document.dependents[each.position]
    return {each.position for each in found}


def spelled(document: Document, positions: Iterable[int]) -> str:
    """The tokens in order, spaced as they were written."""
    pieces = []
    for token in (document.tokens[position] for position in sorted(positions)):
        pieces.append(" " * document.text[token.start - 1 : token.start].isspace() + token.word)
    return "".join(pieces).strip(_LOOSE_ENDS)


def as_sentence(*pieces: str) -> str:
    text = " ".join(filter(None, pieces)).rstrip(_LOOSE_ENDS + ".")
    return f"{text[:1].upper()}{text[1:]}."


def children(document: Document, token: Token, *deps: str) -> list[Token]:
    return [child for child in document.dependents[token.position] if child.dep in deps]


def is_clause(document: Document, verb: Token) -> bool:
    """Whether the word heads a clause with a subject and a tense."""
    verbs = [verb, *children(document, verb, "aux", "auxpass")]
    return bool(children(document, verb, *SUBJECTS)) and any(v.tag in _FINITE for v in verbs)


def parts_of(document: Document) -> list[str]:
    """The claim's clauses, asides and listed objects as sentences. Empty if it is all one."""
    roots = document.roots
    words = {token.norm for token in document.tokens}
    if len(roots) != 1 or words & {*_SCOPING.split()} or not is_clause(document, roots[0]):
        return []
    splitter = _Splitter(document)
    clauses = [*splitter.asides(), *splitter.clauses(roots[0], "")]
    parts = [part for clause in clauses for part in splitter.listed(*clause)]
    if len(parts) > MOST_PARTS:
        parts = [as_sentence(lead, spelled(document, kept)) for lead, _, kept in clauses]
    return list(dict.fromkeys(parts)) if 1 < len(parts) <= MOST_PARTS else []


# Words to put in front, the head, and the positions of the tokens.
_Clause = tuple[str, Token, set[int]]


class _Splitter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tokens = document.tokens
        self.taken: set[int] = set()

    def _under(self, *tokens: Token) -> set[int]:
        return {n for token in tokens for n in subtree(self.document, token)} - self.taken

    def _children(self, token: Token, *deps: str) -> list[Token]:
        return children(self.document, token, *deps)

    def _conjuncts(self, first: Token) -> tuple[list[Token], list[Token]]:
        """The words that are coordinated with this one, itself first, and the conjunctions."""
        chain = [first]
        for each in chain:  # Grows while it is read.
            chain += self._children(each, "conj")
        return chain, [word for each in chain for word in self._children(each, "cc", "preconj")]

    def _item(self, conjunct: Token) -> set[int]:
        return self._under(conjunct) - self._under(
            *self._children(conjunct, "conj", "cc", "preconj")
        )

    def asides(self) -> list[_Clause]:
        """Relative clauses and descriptions between commas. They leave the main clause."""
        found = []
        for token in self.tokens:
            noun = self.tokens[token.head]
            if token.dep not in ("relcl", "appos") or token.position in self.taken:
                continue
            span = self._under(token)
            start, end = min(span), max(span)
            first = self.tokens[start]
            if noun.position > start or self.tokens[start - 1].word != ",":
                continue
            name = spelled(self.document, (n for n in self._under(noun) if n < start))
            if token.dep == "relcl" and first.dep in SUBJECTS and first.head == token.position:
                # "which" after an object may stand for the whole clause before it.
                if first.norm != "who" and noun.dep not in SUBJECTS and noun.pos != "PROPN":
                    continue
                found.append((name, token, span - {start}))
            elif token.dep == "appos" and first.norm in ("a", "an") and noun.pos == "PROPN":
                past = self.document.roots[0].tag in ("VBD", "VBN")
                found.append((f"{name} {'was' if past else 'is'}", token, span))
            else:
                continue
            closing = [t.position for t in self.tokens[end + 1 : end + 2] if t.word == ","]
            self.taken |= {start - 1, *span, *closing}
        return found

    def clauses(self, verb: Token, lead: str) -> Iterator[_Clause]:
        chain, joints = self._conjuncts(verb)
        beside = [c for c in self._children(verb, "advcl", "ccomp") if self._stands_alone(c)]
        for clause in beside:
            kept = self._under(clause)
            yield "", clause, kept - self._under(*self._children(clause, "mark"))
            self.taken |= kept
        leads = self._shared_subjects(chain)
        if leads is None or any(joint.norm not in _JOINING for joint in joints):
            yield lead, verb, self._under(verb)
            return
        for each, shared in zip(chain, leads, strict=True):
            yield shared, each, self._item(each)

    def _stands_alone(self, clause: Token) -> bool:
        marks = self._children(clause, "mark")
        after = self.tokens[max(subtree(self.document, clause)) + 1 :][:1]
        conceded = bool(marks) and marks[0].norm in _CONCEDING and marks[0].position == 0
        before_semicolon = not marks and [token.word for token in after] == [";"]
        return is_clause(self.document, clause) and (conceded or before_semicolon)

    def _shared_subjects(self, chain: list[Token]) -> list[str] | None:
        """What each verb borrows from the clause before it. None if that is not clear."""
        leads, owner = [], chain[0]
        for verb in chain:
            if any(word.tag in ("WDT", "WP") for word in self._children(verb, *SUBJECTS)):
                return None
            if is_clause(self.document, verb):
                leads.append("")
                owner = verb
                continue
            subject = self._children(owner, *SUBJECTS)
            borrowed = self._under(*subject)
            if verb.pos not in ("VERB", "AUX") or any(
                self.tokens[n].norm == "no" for n in borrowed
            ):
                return None
            if not any(v.tag in _FINITE for v in [verb, *self._children(verb, "aux", "auxpass")]):
                if verb.tag != owner.tag or self._children(owner, "neg"):
                    return None
                borrowed |= self._under(*self._children(owner, "aux", "auxpass"))
            leads.append(spelled(self.document, borrowed))
        return leads

    def listed(self, lead: str, verb: Token, kept: set[int]) -> list[str]:
        """One sentence for each item of a list that ends the clause."""
        whole = [as_sentence(lead, spelled(self.document, kept))]
        if any(
            self.tokens[n].dep == "neg" or self.tokens[n].norm in ("no", "without") for n in kept
        ):
            return whole
        last = max(n for n in kept if self.tokens[n].pos != "PUNCT" or n == verb.position)
        for first in (self.tokens[n] for n in sorted(kept) if n > verb.position):
            chain, joints = self._conjuncts(first)
            span = self._under(first)
            governor = self.tokens[first.head] if first.dep == "pobj" else first
            of_the_verb = governor.head == verb.position and governor.dep in _COMPLEMENTS
            # Past a name or a modifier, the parser too often errs on where an item ends.
            plain = all(
                item.pos != "PROPN"
                and all(
                    n <= item.position for n in self._item(item) if self.tokens[n].pos != "PUNCT"
                )
                for item in chain[:-1]
            )
            if of_the_verb and plain and last in span and {j.norm for j in joints} == {"and"}:
                stem = spelled(self.document, (n for n in kept if n < min(span)))
                items = map(self._item, chain)
                return [as_sentence(lead, stem, spelled(self.document, item)) for item in items]
        return whole
