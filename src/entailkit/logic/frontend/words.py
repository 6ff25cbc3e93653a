"""Tokens as logic reads them: a quantifier or a compound preposition is one word."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english import vocabulary
from entailkit.logic.english.numerals import NUMBER_WORDS
from entailkit.logic.english.quantifiers import (
    CURRENCIES,
    FIRST_WORDS,
    QUANTIFIERS,
    read_quantifier,
)
from entailkit.syntax.document import Token

# The open classes go by WordNet's letters.
NOUN, VERB, ADJECTIVE, ADVERB = "nvar"
DETERMINER, PRONOUN, POSSESSIVE, RELATIVE = "determiner", "pronoun", "'s", "relative"
AUXILIARY, MODAL, NOT, TO, THERE = "auxiliary", "modal", "not", "to", "there"
PREPOSITION, SUBORDINATOR, CONJUNCTION = "preposition", "subordinator", "and"
COMMA, STOP, IDLE = ",", ".", "idle"
CONTENT = frozenset("nvar")

SOME, ALL, NO = QUANTIFIERS["some"], QUANTIFIERS["all"], QUANTIFIERS["no"]
THE = Quantifier("the", UP, UP, share=SOME.share)

_KIND_OF_TAG = {
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], VERB),
    **dict.fromkeys(["JJ", "JJR", "JJS", "AFX", "PDT"], ADJECTIVE),
    **dict.fromkeys(["RB", "RBR", "RBS", "RP", "UH"], ADVERB),
    **dict.fromkeys(["WP", "WDT", "WP$"], RELATIVE),
    **{"IN": PREPOSITION, "MD": MODAL, "CC": CONJUNCTION, "EX": THERE, "PRP": PRONOUN},
    **{"POS": POSSESSIVE, "WRB": SUBORDINATOR, "TO": TO},
}
_AUXILIARIES = {
    form: forms.split()[0]
    for forms in (
        "be am is are was were been being 'm 're",
        "have has had having 've",
        "do does did",
    )
    for form in forms.split()
}
_FIXED = {
    **{form: (AUXILIARY, lemma) for form, lemma in _AUXILIARIES.items()},
    **{form: (PRONOUN, lemma) for form, lemma in vocabulary.PRONOUNS.items()},
    **{form: (PRONOUN, form) for form in vocabulary.QUANTIFIED_PRONOUNS},
    **{form: (IDLE, form) for form in (*vocabulary.IDLE, '"', "`")},
    **dict.fromkeys(("the", "this", "these", "those"), (DETERMINER, "the")),
    **dict.fromkeys(("a", "an"), (DETERMINER, "a")),
    **dict.fromkeys(("not", "n't", "nt", "never"), (NOT, "not")),
    **{form: (CONJUNCTION, form) for form in ("and", "or", "nor")},
    **dict.fromkeys(("who", "whom", "which"), (RELATIVE, "who")),
    **dict.fromkeys((",", "(", ")", "[", "]", ":", "-", "--", "—", "–"), (COMMA, ",")),
    **{form: (STOP, form) for form in ".;!?"},
    **{form: (SUBORDINATOR, form) for form in ("if", "unless", "whether", "because", "although")},
    **{form: (PREPOSITION, form) for form in ("without", "with", "of", "than")},
    **{sign: (NOUN, name) for sign, name in {**CURRENCIES, "%": "percent"}.items()},
    **{"'ll": (MODAL, "will"), "people": (NOUN, "person"), "only": (ADVERB, "only")},
    "that": (SUBORDINATOR, "that"),
    "such": (IDLE, "such"),
    "then": (ADVERB, "then"),
    **{
        form: (PREPOSITION, vocabulary.SAME_AS.get(form, form))
        for form in ("towards", "toward", "into", "onto", "from", "at", "except")
    },
    "another": (DETERMINER, "another"),
}
_COMPOUND_STARTS = frozenset(tuple(words.split()[:2]) for words in vocabulary.COMPOUND_WORDS)
_STARTS = FIRST_WORDS | NUMBER_WORDS | {first for first, _ in _COMPOUND_STARTS}
_AFTER_ARTICLE = NUMBER_WORDS | vocabulary.COLLECTIONS
_AFTER_ARTICLE |= {name.split()[1] for name in QUANTIFIERS if name.startswith(("a ", "the "))}
_AFTER_ARTICLE |= {"minimum", "maximum"}
_OWNERS = frozenset(["my", "your", "his", "its", "our", "their"])


class Lexeme:
    """`start` and `end` are token positions. `head` is that of the token it depends on."""

    __slots__ = (
        "dep",
        "end",
        "head",
        "kind",
        "lemma",
        "name",
        "polarity",
        "quantifier",
        "start",
        "tag",
        "text",
    )

    def __init__(self, token: Token, text: str, kind: str, lemma: str) -> None:
        self.start, self.tag, self.dep, self.head = token.position, token.tag, token.dep, token.head
        self.end = self.start + 1
        self.text, self.kind, self.lemma = text, kind, lemma
        self.quantifier: Quantifier | None = None
        self.polarity: int | None = None
        self.name = False

    def __repr__(self) -> str:
        return f"{self.text}/{self.kind}"


def unspoken(lemma: str, kind: str) -> Lexeme:
    """A word that a rephrasing supplies."""
    return Lexeme(Token(-1, lemma, lemma, "", "", "", -1), lemma, kind, lemma)


@lru_cache(50_000)
def _classify(word: str, lemma: str, tag: str) -> tuple[str, str, bool]:
    """Kind, lemma and whether it is a name. WordNet overrules a tag that the word cannot have."""
    text = word.lower()
    if text in _FIXED and word != "US":
        return (*_FIXED[text], False)
    if not any(map(str.isalnum, text)):
        return (POSSESSIVE if tag == "POS" else IDLE), text, False
    kind = _KIND_OF_TAG.get(tag, NOUN)
    if text in ("'s", "'d") and kind == VERB:
        return AUXILIARY, "be" if text == "'s" else "have", False
    if kind not in CONTENT:
        return kind, vocabulary.SAME_AS.get(text, lemma if kind == MODAL else text), False
    wordnet = WordNet.load()
    if tag.startswith("NNP") and (word != text or not wordnet.base_forms(text, VERB)):
        # "Bulldogs" is usually a team, and so gets a capital.
        return NOUN, (wordnet.base_forms(text, NOUN) or [text])[0] if tag == "NNPS" else text, True
    if not (forms := wordnet.base_forms(text, kind)):
        others = [other for other in (NOUN, VERB, ADJECTIVE) if wordnet.base_forms(text, other)]
        if not others or kind == ADVERB:
            return kind, lemma, False
        kind = others[0]
        forms = wordnet.base_forms(text, kind)
    if kind in (ADJECTIVE, ADVERB):
        return kind, text, False  # "Taller" does not mean "tall".
    if kind == VERB and tag not in ("VB", "VBP"):
        forms = [form for form in forms if form != text] or forms
    if len(forms) > 1 and (kind == VERB or tag == "NNS"):
        return kind, max(forms, key=lambda form: sum(wordnet.tag_counts(form, kind))), False
    return kind, lemma if lemma in forms else forms[0], False


def _quantifier_at(
    tokens: Sequence[Token], texts: list[str], at: int
) -> tuple[Quantifier, int] | None:
    token, text = tokens[at], texts[at]
    if text in ("a", "an", "the"):
        if texts[at + 1] not in _AFTER_ARTICLE:
            return None
        if texts[at + 1] in vocabulary.COLLECTIONS:
            return (SOME, 3) if texts[at + 2] == "of" else None
    elif text not in FIRST_WORDS and text not in NUMBER_WORDS and not text[-1].isdigit():
        return None
    if text in ("over", "under", "about", "around", "up") and token.dep in ("prep", "prt"):
        return None
    if text in ("most", "much") and token.dep == "advmod" and texts[at + 1] != "of":
        following = tokens[at + 1].tag if at + 1 < len(tokens) else ""
        if at and following[:2] != "NN" and (texts[at - 1] in ("the", "very") or following != "JJ"):
            return None
    found = read_quantifier(texts[at : at + 12])
    return None if found and found[1] == 1 and text in ("a", "an") else found


def _phrase_at(tokens: Sequence[Token], texts: list[str], at: int) -> Lexeme | None:
    """The compound word or quantifier that starts here."""
    if (texts[at], texts[at + 1]) in _COMPOUND_STARTS:
        for end in (at + 3, at + 2):
            phrase = " ".join(texts[at:end])
            kind = vocabulary.COMPOUND_WORDS.get(phrase)
            if kind and not (
                phrase == "at all" and end < len(tokens) and tokens[end].tag[0] in "NJD"
            ):
                lemma = (
                    kind if kind in (NOT, CONJUNCTION) else vocabulary.SAME_AS.get(phrase, phrase)
                )
                word = Lexeme(tokens[at], phrase, PRONOUN if kind == "noun" else kind, lemma)
                word.end = end
                return word
    if found := _quantifier_at(tokens, texts, at):
        word = Lexeme(tokens[at], " ".join(texts[at : at + found[1]]), DETERMINER, found[0].name)
        word.quantifier, word.end = found[0], at + found[1]
        return word
    return None


def _join(word: Lexeme, tokens: Sequence[Token], texts: list[str]) -> None:
    """Take in the rest of "t-shirt" or "Johnson & Johnson"."""
    while texts[word.end] in ("-", "&") and texts[word.end + 1][:1].isalnum():
        last = tokens[word.end + 1]
        kind, lemma, name = _classify(last.word, last.lemma, last.tag)
        word.lemma = f"{word.text} {lemma if kind == NOUN else texts[last.position]}"
        word.text += " " + texts[last.position]
        noun = kind == NOUN or WordNet.load().knows(word.lemma.replace(" ", "-"), NOUN)
        word.kind, word.name, word.quantifier = NOUN if noun else ADJECTIVE, name or word.name, None
        word.tag, word.dep, word.end = last.tag, last.dep, word.end + 2
        if len(word.text) > 80:
            break


def read_words(tokens: Sequence[Token]) -> list[Lexeme]:
    """The words that matter to logic, ending with a stop."""
    texts = [token.norm for token in tokens] + ["", "", ""]
    words = []
    at = 0
    while at < len(tokens):
        token, text = tokens[at], texts[at]
        opens = texts[at + 1] in _AFTER_ARTICLE if text in ("a", "the") else text in _STARTS
        word = _phrase_at(tokens, texts, at) if opens or text[-1:].isdigit() else None
        if word is None:
            kind, lemma, name = _classify(token.word or token.norm, token.lemma, token.tag)
            word = Lexeme(token, text, kind, lemma)
            if name:
                word.name = True
            elif kind == DETERMINER:
                word.quantifier = THE if lemma == "the" else SOME
            elif kind == PRONOUN and (text in _OWNERS or token.tag == "PRP$"):
                word.kind, word.quantifier, word.tag = DETERMINER, THE, "PRP$"
        if texts[word.end] in ("-", "&") and text.isalnum():
            _join(word, tokens, texts)
        at = word.end
        if text in ("whoever", "whatever"):
            word.kind, word.text = PRONOUN, "everyone" if text == "whoever" else "everything"
            words += [word, unspoken("who", RELATIVE)]
        elif word.kind != IDLE:
            words.append(word)
            if word.end - word.start > 2:  # "More than $5" is more than five dollars.
                signs = (token for token in tokens[word.start : at] if token.word in CURRENCIES)
                words += [Lexeme(sign, sign.word, NOUN, CURRENCIES[sign.word]) for sign in signs]
    if not words or words[-1].kind != STOP:
        words.append(unspoken(".", STOP))
    return words


def significant(words: Sequence[Lexeme]) -> list[Lexeme]:
    """The words less articles and auxiliaries, which come and go with the phrasing."""
    return [
        word
        for word in words
        if word.kind not in (AUXILIARY, THERE)
        and not (
            word.kind == DETERMINER
            and (word.quantifier is SOME or word.quantifier is THE)
            and word.tag != "PRP$"
        )
    ]
