"""All that the prover works out about one text, kept for as long as the text lives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.calculus.quantifiers import Quantifier, counting
from entailkit.logic.calculus.relations import DOWN, POLARITY_NAMES, UP
from entailkit.logic.english import discourse
from entailkit.logic.frontend.anaphora import resolved
from entailkit.logic.frontend.constructions import rewritten
from entailkit.logic.frontend.cursor import UnreadableError
from entailkit.logic.frontend.grammar import Grammar
from entailkit.logic.frontend.lexing import read_words
from entailkit.logic.frontend.neighbours import limited
from entailkit.logic.frontend.phrases import (
    Clause,
    Phrase,
    is_progressive,
    quantifier_of,
    subject_of,
)
from entailkit.logic.frontend.polarity import mark, may_turn_polarity
from entailkit.logic.frontend.statements import (
    EMBEDDED,
    LICENSED_SOURCES,
    REFERENCE,
    RETRACTED,
    Statement,
    conjuncts,
    statements_of,
)
from entailkit.logic.frontend.tagging import settle
from entailkit.logic.frontend.transformations import denial
from entailkit.logic.frontend.utterances import Marks, Utterance
from entailkit.logic.frontend.words import ALL, COMMA, CONTENT, NO, NOT, STOP, Lexeme, significant
from entailkit.syntax.document import Document, Token

MAX_SENTENCE_WORDS = 400


def _breaks(text: Document) -> set[int]:
    """Where layout ends a sentence. The parser's own guesses are less sure than the stops."""
    return {
        second.tokens[0].position
        for first, second in pairwise(text.sentences)
        if {first.layout, second.layout} != {"prose"} or "\n" in text.text[first.end : second.start]
    }


def _utterances(text: Document) -> Iterator[Utterance]:
    words, tokens = read_words(text, _breaks(text)), text.tokens
    settings = [sentence for sentence in text.sentences for _ in sentence.tokens]
    stops = [at for at, word in enumerate(words) if word.kind == STOP]
    first, quoted = 0, False
    # Marks around a whole text name no speaker: it was pasted so.
    wrapped = bool(tokens) and tokens[0].norm == tokens[-1].norm == '"'
    for before, at in pairwise([-1, *stops]):
        if before + 1 == at:
            continue
        end = words[at].end if words[at].start >= 0 else max(w.end for w in words[before + 1 : at])
        if at + 1 == len(words):
            end = len(tokens)
        elif words[at].start < 0:
            end = max(end, settings[end - 1].tokens[-1].position + 1)
        own = tokens[first:end]
        continues = before >= 0 and words[before].text == ";"
        read = settle(rewritten(words[before + 1 : at + 1]))
        yield Utterance(own, read, settings[end - 1], quoted, continues)
        quoted ^= sum(token.norm == '"' for token in own) % 2 == 1 and not wrapped
        first = end


class Reading:
    """`whole` is false if a sentence fell apart, and `strays` are words that fitted nowhere.

    An `unread` sentence defeated the grammar. All its words are strays, with no polarity to trust.

    A `scene` is in the progressive, like a caption. A `marked` text has something that may let a
    word be added or excluded. A `universal` one speaks of things that it does not name, and an
    `open_ended` one can follow from a text that lacks its words.
    """

    def __init__(self, text: Document) -> None:
        self.utterances = list(_utterances(text))
        self.clauses: list[Phrase] = []
        self.strays: list[Lexeme] = []
        self.unread: list[list[Lexeme]] = []
        self.whole, self.too_long = True, False
        for utterance in self.utterances:
            self._read(utterance)
        words = [word for utterance in self.utterances for word in utterance.words]
        self.words = [word for word in words if word.kind != STOP and word.kind != COMMA]
        self.significant = significant(self.words)
        self.readable = bool(self.clauses) and not self.strays
        self.lost_negation = any(word.kind == NOT for word in self.strays[:1])
        self._take_stock()

    def _read(self, utterance: Utterance) -> None:
        sentence = utterance.words
        for start in range(0, len(sentence) - 1, MAX_SENTENCE_WORDS):
            piece = [
                *sentence[start : min(start + MAX_SENTENCE_WORDS, len(sentence) - 1)],
                sentence[-1],
            ]
            try:
                clauses, strays, whole = Grammar(piece).sentence()
            except UnreadableError:
                clauses, strays, whole = [], piece[:-1], False
                self.unread.append(strays)
            generic = any(quantifier_of(subject_of(c)) is ALL for c in clauses)
            if generic or any(map(may_turn_polarity, piece)):
                for clause in clauses:
                    mark(clause)
            if len(sentence) > MAX_SENTENCE_WORDS + 1:
                self.too_long = True  # A piece may have lost its negation, so it proves nothing.
            else:
                utterance.clauses, utterance.whole = clauses, whole
                self.clauses += clauses
                self.strays += strays
                self.whole = self.whole and whole
        polarity = UP
        for word in sentence:
            if word.polarity is None:
                word.polarity = polarity
            polarity = word.polarity

    def _take_stock(self) -> None:
        self.content: dict[str, Lexeme] = {}
        self.numbers: list[Quantifier] = []
        self.amounts: list[Amount] = []
        self.negations = down = 0
        self.universal = self.marked = self.open_ended = False
        for word in self.significant:
            if word.polarity != UP or word.lemma in ("or", "than"):
                self.marked = True
                self.open_ended = self.open_ended or word.lemma in ("or", "than")
            if word.amount:
                self.amounts.append(word.amount)
                if word.amount.value is not None:
                    self.numbers.append(counting("", float(word.amount.value)))
            elif word.kind in CONTENT and word.lemma != "only":
                self.content[word.lemma] = word
                down += word.polarity == DOWN
                if word.text.isdecimal() and len(word.text) < 10:
                    self.numbers.append(counting("", int(word.text)))
            elif word.kind == NOT or word.quantifier is NO:
                self.negations += 1
                self.marked, self.universal = True, self.universal or word.kind != NOT
            elif word.quantifier is ALL or word.lemma == "only":
                self.universal = True
            elif word.quantifier and word.quantifier.number is not None:
                self.numbers.append(word.quantifier)
        self.marked = self.marked or any(word.modality for word in self.words)
        self.downward = min(down / (len(self.content) or 1), 1.0)
        first = self.clauses[0] if self.clauses else None
        self.scene = isinstance(first, Clause) and any(map(is_progressive, first.inner.members()))

    @cached_property
    def statements(self) -> list[Statement]:
        """Those that a sure proof can rest on come first."""
        found: list[Statement] = []
        full = resolved(self.clauses)
        for utterance, following in zip(
            self.utterances, [*self.utterances[1:], None], strict=False
        ):
            own = _statements(utterance, following is not None and following.retracts)
            if any(statement.asserted for statement in own):
                own += statements_of((full[c] for c in utterance.clauses if c in full), REFERENCE)
            marks, doubt = (utterance.marks, utterance.binding_marks), self.doubt_of(utterance)
            found += [Statement(*statement[:3], marks, doubt) for statement in own]
        return sorted(found, key=lambda statement: statement.source not in LICENSED_SOURCES)

    def doubt_of(self, utterance: Utterance) -> str:
        """Why no sure proof can rest on this sentence of a premise, if there is a reason."""
        if utterance.doubt or len(self.utterances) == 1:
            return utterance.doubt
        return "another sentence may limit it" * (utterance in self._limited)

    @property
    def tokens(self) -> list[Token]:
        return [token for utterance in self.utterances for token in utterance.tokens]

    @cached_property
    def _limited(self) -> set[Utterance]:
        return set(limited(self.utterances))

    @cached_property
    def marks(self) -> Marks:
        return tuple(mark for utterance in self.utterances for mark in utterance.marks)

    @cached_property
    def binding_marks(self) -> Marks:
        return tuple(mark for utterance in self.utterances for mark in utterance.binding_marks)

    @cached_property
    def goals(self) -> list[Phrase]:
        """What must be proved, piece by piece, if this text is the hypothesis."""
        return [goal for clause in self.clauses for goal in conjuncts(clause)]


def _statements(utterance: Utterance, retracted: bool) -> list[Statement]:
    clauses = utterance.clauses
    if retracted or utterance.label in discourse.FALSE_LABELS:
        opposite = denial(clauses[-1]) if clauses else None
        denied = statements_of([opposite], RETRACTED) if opposite else []
        return denied + statements_of(clauses, EMBEDDED, asserted=False)
    if utterance.quoted or utterance.label in discourse.HEARSAY_LABELS:
        return statements_of(clauses, EMBEDDED, asserted=False)
    return statements_of(clauses)


def reading_of(text: Document) -> Reading:
    cache = vars(text)
    if "_logic_reading" not in cache:
        cache["_logic_reading"] = Reading(text)
    return cache["_logic_reading"]


def polarities(text: Document) -> list[str]:
    """For each token, "up", "down" or "flat"."""
    marks: dict[int, int | None] = {}
    for word in reading_of(text).words:
        marks |= dict.fromkeys(range(word.start, word.end), word.polarity)
    found, current = [], UP
    for token in text.tokens:
        polarity = marks.get(token.position)
        current = UP if token.tag == "." else current if polarity is None else polarity
        found.append(POLARITY_NAMES[current])
    return found
