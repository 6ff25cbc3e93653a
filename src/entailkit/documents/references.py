"""Making a claim stand alone: its opening pronoun, its list's lead-in, the question it answers."""

from __future__ import annotations

import re

from entailkit.documents.clauses import SUBJECTS, as_sentence, children, is_clause, spelled, subtree
from entailkit.lexicon.wordnet import WordNet
from entailkit.syntax.document import Document, Token

_PERSONS = 18  # WordNet's lexicographer file.
_POSSESSIVE = {"his": "he", "her": "she", "its": "it", "their": "they"}
_OBJECTS = ("dobj", "dative", "pobj", "nsubj", "nsubjpass")
_PLACING = ("in", "at", "on", "since", "until", "during", "within", "per")
_LONGEST_NAME = 8
_THE_FOLLOWING = re.compile(r"\b(?:the following|these)(?: (?!are\b|is\b|can|may\b)\w+)?", re.I)
_GOVERNING = re.compile(
    r"\b(?:if|unless|when|only|not|no|never|false|myths?|for|in|under|on|after|before)\b|n['’]t\b",
    re.IGNORECASE,
)
YES_OR_NO = re.compile(
    r"(yes|no)(?:, (?:it|they|you|he|she|we|there|i) (?:is|are|was|were|do|does|did|ca|can|wo|will|"
    r"may|must|has|have)(?: ?not|n['’]t)?)?\W*",
    re.IGNORECASE,
)


def _fits(noun: Token, pronoun: str, document: Document) -> bool:
    plural = noun.tag in ("NNS", "NNPS") or bool(children(document, noun, "conj"))
    if noun.pos not in ("NOUN", "PROPN") or plural != (pronoun == "they"):
        return False
    if plural or noun.pos == "PROPN":
        return True
    wordnet = WordNet.load()
    person = any(
        wordnet.lexicographer_file(s) == _PERSONS for s in wordnet.senses(noun.lemma, "n")[:1]
    )
    return person == (pronoun != "it")


def _antecedent(before: Document, pronoun: str) -> str | None:
    """The subject of the sentence before, if nothing else there could be meant."""
    subjects = children(before, before.roots[-1], "nsubj", "nsubjpass")
    if len(subjects) != 1 or not _fits(subject := subjects[0], pronoun, before):
        return None
    asides = children(before, subject, "relcl", "appos", "acl", "punct")
    name = subtree(before, subject).difference(*(subtree(before, aside) for aside in asides))
    for token in before.tokens:
        placed = token.dep == "pobj" and before.tokens[token.head].norm in _PLACING
        counted = bool(children(before, token, "nummod"))
        rival = token.dep in _OBJECTS and not (placed or counted) and token.position not in name
        if rival and _fits(token, pronoun, before):
            return None
    quantified = any(
        word.norm not in ("the", "this", "these") for word in children(before, subject, "det")
    )
    return None if quantified or len(name) > _LONGEST_NAME else spelled(before, name)


def with_pronoun_resolved(claim: Document, before: Document) -> str:
    """The claim, with the pronoun of its subject replaced where only one thing can be meant."""
    root = claim.roots[0]
    subjects = children(claim, root, *SUBJECTS)
    if not subjects:
        return claim.text
    word = claim.tokens[min(subtree(claim, subjects[0]))]
    pronoun = _POSSESSIVE.get(word.norm, word.norm)
    # "It is wise to wait" and "It takes a week to ship" are about no thing.
    empty = word.norm == "it" and root.lemma in ("be", "seem", "appear", "take", "help")
    nearer = any(
        token.pos in ("NOUN", "PROPN")
        for token in claim.tokens[: word.position]
        if token.dep != "npadvmod"
    )
    if pronoun not in _POSSESSIVE.values() or nearer:
        return claim.text
    if empty and children(claim, root, "xcomp", "ccomp", "advcl"):
        return claim.text
    if (name := _antecedent(before, pronoun)) is None:
        return claim.text
    if word.position:
        name = re.sub(r"^Th(?=(?:e|is|ese) )", "th", name)
    else:
        name = name[:1].upper() + name[1:]
    if word.norm in _POSSESSIVE:
        name += "'" if pronoun == "they" and name.endswith("s") else "'s"
    rest = re.sub(r"^['’]re\b", " are", claim.text[word.end :])
    return claim.text[: word.start] + name + rest


def with_lead_in(item: Document, lead_in: str) -> str:
    """A list's item as a statement. A whole sentence needs only a lead-in that limits it."""
    lead_in = lead_in.rstrip(": ")
    if is_clause(item, item.roots[0]):
        return f"{lead_in}: {item.text}" if _GOVERNING.search(lead_in) else item.text
    text = item.text.rstrip(".,; ")
    if item.tokens[0].pos != "PROPN" and text[1:2].islower():
        text = text[0].lower() + text[1:]
    if item.roots[0].pos != "VERB" and (slot := _THE_FOLLOWING.search(lead_in)):
        return as_sentence(lead_in[: slot.start()] + text + lead_in[slot.end() :])
    return as_sentence(f"{lead_in}:", text)


def as_answer_to(question: Document, answer: str) -> str:
    """A bare "Yes" or "Two years" as the statement that it makes."""
    root = question.roots[-1]
    start = min(subtree(question, root))
    first, subjects = question.tokens[start], children(question, root, *SUBJECTS)
    words = {n for n in subtree(question, root) if question.tokens[n].word != "?"}
    if (polar := YES_OR_NO.fullmatch(answer)) and first.pos == "AUX" and subjects:
        subject = subtree(question, subjects[0])
        rest = {n for n in words - subject - {start} if question.tokens[n].dep != "neg"}
        verb = first.lemma if first.tag == "MD" else first.norm
        verb += " not" * (polar[1].lower() == "no")
        return as_sentence(spelled(question, subject), verb, spelled(question, rest))
    if not polar and first.tag == "WP" and first.head == root.position:
        if first.dep in SUBJECTS:
            return as_sentence(answer.rstrip("."), spelled(question, words - {start}))
        if root.lemma == "be" and root.position == start + 1:
            return as_sentence(spelled(question, words - {start, start + 1}), root.word, answer)
    return f"{question.text} {answer}"
