"""From tokens to the words that matter to logic."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import lru_cache

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.amounts import ABOUT, BETWEEN, EXACTLY, LESS_THAN
from entailkit.logic.calculus.quantifiers import Quantifier, counting
from entailkit.logic.calculus.relations import FLAT
from entailkit.logic.english import discourse, vocabulary
from entailkit.logic.english.numerals import NUMBER_WORDS
from entailkit.logic.english.quantifiers import (
    CURRENCIES,
    FIRST_WORDS,
    QUANTIFIERS,
    read_quantifier,
)
from entailkit.logic.frontend.measures import Measure, find_measures, measures_of
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    CONTENT,
    DETERMINER,
    DURATION,
    IDLE,
    MODAL,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    SOME,
    STOP,
    SUBORDINATOR,
    THE,
    THERE,
    TIME,
    TO,
    VERB,
    Lexeme,
    unspoken,
)
from entailkit.logic.knowledge.taxonomy import is_place
from entailkit.syntax.document import Document, Token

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
_LONGEST_COMPOUND = max(len(words.split()) for words in vocabulary.COMPOUND_WORDS)
_STARTS = FIRST_WORDS | NUMBER_WORDS | {first for first, _ in _COMPOUND_STARTS}
_AFTER_ARTICLE = NUMBER_WORDS | vocabulary.COLLECTIONS
_AFTER_ARTICLE |= {name.split()[1] for name in QUANTIFIERS if name.startswith(("a ", "the "))}
_AFTER_ARTICLE |= {"minimum", "maximum"}
_OWNERS = frozenset(["my", "your", "his", "its", "our", "their"])


@lru_cache(50_000)
def _classify(word: str, lemma: str, tag: str) -> tuple[str, str, bool]:
    """Kind, lemma and whether it is a name. WordNet overrules a tag that the word cannot have."""
    text = word.lower()
    if text in _FIXED and word != "US":
        return (*_FIXED[text], False)
    if not any(map(str.isalnum, text)):
        if text.rstrip("\ufe0f") in discourse.YES | discourse.NO:
            return ADJECTIVE, text, False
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


def _spelling(token: Token) -> str:
    """The plain form, with the capitals that may mark a name."""
    return token.word if token.word.lower() == token.norm else token.norm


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
        for end in range(at + _LONGEST_COMPOUND, at + 1, -1):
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
        kind, lemma, name = _classify(_spelling(last), last.lemma, last.tag)
        word.lemma = f"{word.text} {lemma if kind == NOUN else texts[last.position]}"
        word.text += " " + texts[last.position]
        noun = kind == NOUN or WordNet.load().knows(word.lemma.replace(" ", "-"), NOUN)
        word.kind, word.name, word.quantifier = NOUN if noun else ADJECTIVE, name or word.name, None
        word.tag, word.dep, word.end = last.tag, last.dep, word.end + 2
        if len(word.text) > 80:
            break


def _count(measure: Measure) -> Quantifier | None:
    amount = measure.amount
    if amount.bound == BETWEEN:
        name = f"between {amount.low:.15g} and {amount.high:.15g}"
        return Quantifier(name, FLAT, FLAT, (amount.low, amount.high), number=amount.low)
    if amount.value is None or amount.bound == ABOUT:
        return None
    bound = {LESS_THAN: "fewer than", EXACTLY: EXACTLY * amount.stated}.get(amount.bound)
    return counting(amount.bound if bound is None else bound, float(amount.value))


def _measured(
    measure: Measure, tokens: Sequence[Token], texts: list[str], quantifier: Lexeme | None
) -> list[Lexeme]:
    """A measure as a noun or a determiner, unless a `quantifier` reads as much of it."""
    text = " ".join(texts[measure.first : measure.end])
    word = Lexeme(tokens[measure.first], text, NOUN, text)
    word.end, word.tag = measure.end, "CD"
    known = quantifier.quantifier if quantifier and quantifier.end >= measure.end else None
    plain = measure.amount.dimension == "number" and measure.end < len(tokens)
    if measure.role == "count" or (known and plain and tokens[measure.end].tag[:2] in ("JJ", "NN")):
        if known or not (count := _count(measure)):
            return []
        word.kind, word.lemma, word.quantifier = DETERMINER, count.name, count
        return [word]
    if known and (known.number is None or texts[measure.end] == "of" or text == "one"):
        return []
    word.amount, word.vague = measure.amount, not measure.sure
    if measure.role == "amount":
        return [word]
    preposition = Lexeme(word.token, "", PREPOSITION, TIME if measure.role == "time" else DURATION)
    preposition.end, preposition.tag, preposition.vague = word.end, word.tag, word.vague
    return [preposition, word]


def _is_abstract(text: str, following: str) -> bool:
    """Whether a first word owes its capital to its place, as in "Photography is banned"."""
    derived = text.endswith(vocabulary.ABSTRACT_ENDINGS) and following in _FIXED
    return derived and WordNet.load().knows(text, NOUN) and not is_place(text)


def _measures(text: Document) -> list[Measure]:
    """In "carry over 10 days", the particle is no bound."""
    tokens = text.tokens
    particles = {
        at
        for at, token in enumerate(tokens)
        if token.norm == "over" and _is_particle(tokens[max(at - 1, 0)], token)
    }
    if not particles:
        return measures_of(text, tokens)
    return find_measures([t._replace(word="_") if t.position in particles else t for t in tokens])


def _is_particle(verb: Token, over: Token) -> bool:
    return over.dep == "prt" or verb.lemma in vocabulary.TAKING_OVER


def _word_at(tokens: Sequence[Token], texts: list[str], at: int) -> Lexeme:
    token, text = tokens[at], texts[at]
    particle = text == "over" and at > 0 and _is_particle(tokens[at - 1], token)
    opens = texts[at + 1] in _AFTER_ARTICLE if text in ("a", "the") else text in _STARTS
    word = (
        _phrase_at(tokens, texts, at) if (opens and not particle) or text[-1:].isdigit() else None
    )
    if word is None:
        if token.tag == "NNP" and not at and _is_abstract(text, texts[at + 1]):
            kind, lemma, name = _classify(text, token.lemma, "NN")
        else:
            kind, lemma, name = _classify(_spelling(token), token.lemma, token.tag)
        word = Lexeme(token, text.rstrip("\ufe0f"), IDLE if token.dep == "markup" else kind, lemma)
        if name:
            word.name = True
        elif kind == DETERMINER:
            word.quantifier = THE if lemma == "the" else SOME
        elif kind == PRONOUN and (text in _OWNERS or token.tag == "PRP$"):
            word.kind, word.quantifier, word.tag = DETERMINER, THE, "PRP$"
    return word


def _narrows(words: list[Lexeme], measure: Lexeme) -> bool:
    """Whether a bound follows a noun as its modifier, as in "orders over $100"."""
    compared = measure.quantifier and measure.token.norm in discourse.COMPARED_AS
    if not (words and (compared or (measure.amount and measure.amount.stated))):
        return False
    if words[-1].text in discourse.MEASURED_AS and len(words) > 1:
        return words[-2].kind == NOUN or words[-2].text in vocabulary.QUANTIFIED_PRONOUNS
    noun = words[-1].kind == NOUN and words[-1].tag[:2] == "NN" and not words[-1].name
    return noun or words[-1].text in vocabulary.QUANTIFIED_PRONOUNS


def read_words(text: Document, breaks: Container[int] = ()) -> list[Lexeme]:
    """The words that matter to logic, with a stop at the end and before each of the `breaks`."""
    tokens = text.tokens
    texts = [token.norm for token in tokens] + [""] * _LONGEST_COMPOUND
    measures = {measure.first: measure for measure in _measures(text)}
    words: list[Lexeme] = []
    at = 0
    while at < len(tokens):
        if at in breaks and words and words[-1].kind != STOP:
            words.append(unspoken(".", STOP))
        word = _word_at(tokens, texts, at)
        if at in measures and (found := _measured(measures[at], tokens, texts, word)):
            if _narrows(words, found[0]):
                aged = words.pop() if words[-1].text in discourse.MEASURED_AS else found[0]
                words.append(Lexeme(aged.token, "", PREPOSITION, "of"))
            words += found
            at = found[-1].end
            continue
        if at not in measures and word.quantifier and "." in word.text[1:]:
            # No measure, so a label, and "TLS 1.10" is not "TLS 1.1".
            word = Lexeme(tokens[at], word.text, NOUN, word.text)
            word.name = True
        if word.text == ";" and texts[at + 1] in ("provided", "unless", "if", "except", "subject"):
            word.kind = COMMA
        if texts[word.end] in ("-", "&") and texts[at].isalnum():
            _join(word, tokens, texts)
        if texts[at] in ("whoever", "whatever"):
            word.kind, word.text = PRONOUN, "everyone" if texts[at] == "whoever" else "everything"
            words += [word, unspoken("who", RELATIVE)]
        elif word.text == "?" and words and words[-1].text in ("!", "."):
            words[-1] = word
        elif word.kind != IDLE:
            words.append(word)
        at = word.end
    if not words or words[-1].kind != STOP:
        words.append(unspoken(".", STOP))
    return words
