"""Corpora with one token on each line: WaCky and TreeTagger vertical files, and CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from entailkit.errors import InputError, excerpt
from entailkit.syntax.tagger import TaggedWord

Sentence: TypeAlias = tuple[list[TaggedWord], list[tuple[int, str]]]
Lines: TypeAlias = Iterable[tuple[int, str]]

# A file that marks no sentences is handed on in stretches of this many tokens.
_LONGEST_STRETCH = 100_000

_UNIVERSAL = "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X"
# Penn Treebank tags, TreeTagger's variants of them, and the BNC's.
_TAGS = {
    "PROPN": r"NN?PS?|NP0",
    "NOUN": r"NNS?|NN[012]",
    "ADJ": r"JJ[RS]?|AJ[0CS]",
    "VERB": r"V[BHVD][BDGINPZ]?",
    "AUX": r"MD|VM0",
    "ADV": r"RB[RS]?|WRB|AV[0Q]",
    "CCONJ": r"CC|CJC",
    "INTJ": r"UH|ITJ",
    "X": r"[PW]?DT|DT[0Q]|AT0|IN|IN/that|TO0?|P[RP]?P[$Z]?|PR[PF]|WP\$?|CD|POS|RP|EX|SENT|PUN",
}
_MARKUP = re.compile(r"<[/?!]?[A-Za-z-][^\t]*>|<(text|doc)\s.*")
_UNIT = re.compile(r"(?i)</?(s|p|text|doc|corpus)[\s>]")
_SENTENCE_MARKUP = re.compile(r"(?im)^[^\S\n]*<s[\s>]")


@lru_cache(maxsize=1024)
def universal_tag(tag: str) -> str | None:
    """The universal tag, as far as a space needs it, or None for a tag of no known set."""
    if re.fullmatch(_UNIVERSAL, tag):
        return tag
    tag = tag.split("-")[0]  # The BNC writes an undecided tag as NN1-VVB, the likelier first.
    return next((pos for pos, pattern in _TAGS.items() if re.fullmatch(pattern, tag)), None)


def _cells(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else line.split()


def _token_lines(sample: str) -> list[list[str]]:
    lines = (line.strip() for line in sample.split("\n")[:2000])
    return [_cells(s) for s in lines if s and s[0] != "#" and not _MARKUP.fullmatch(s)]


def looks_like_conllu(sample: str) -> bool:
    lines = _token_lines(sample)
    tokens = sum(
        cells[0].isdecimal() and len(cells) > 3 and (cells[3] == "_" or cells[3].isupper())
        for cells in lines
    )
    return tokens > len(lines) / 2 and any(len(cells) == 10 for cells in lines)


def tag_column(sample: str) -> int | None:
    """Which column of a vertical file has the tags: WaCky's third or TreeTagger's second."""
    lines = _token_lines(sample)
    known = {
        column: sum(bool(cells[column:] and universal_tag(cells[column])) for cells in lines)
        for column in (2, 1)
    }
    best = max(known, key=known.__getitem__)
    return best if known[best] > len(lines) / 2 else None


def looks_vertical(sample: str) -> bool:
    """True also where the tags are of no known set, since that must not pass for raw text."""
    lines = [line for line in sample.split("\n") if line.strip()]
    columns_of_words = sum("\t" in line.strip() and " " not in line for line in lines)
    return (
        tag_column(sample) is not None
        or columns_of_words > len(lines) / 2
        or sample.lstrip().startswith("<s>\n")
    )


def _arcs(attached: Sequence[tuple[int, str, str, str]], source: Path) -> list[tuple[int, str]]:
    """From (line, number, head's number, relation) for each token to (head, relation)."""
    positions = {"0": -1} | {token[1]: position for position, token in enumerate(attached)}
    for line, _, head, _ in attached:
        if head not in positions:
            raise InputError(
                f"the head {excerpt(head)} is not a token of this sentence. Mend it, or choose a "
                "context other than dependency.",
                source,
                line,
            )
    return [(positions[head], relation) for _, _, head, relation in attached]


def _malformed(line: str, expected: str, source: Path, number: int) -> InputError:
    return InputError(
        f"expected {expected}, and found {excerpt(line)}. Mend or delete the line.", source, number
    )


def vertical_sentences(lines: Lines, sample: str, source: Path, parsed: bool) -> Iterator[Sentence]:
    tags = tag_column(sample)
    if tags is None and _token_lines(sample):
        raise InputError(
            "neither the second column nor the third has Penn, TreeTagger, BNC or universal tags. "
            "Convert the tags, or give raw text.",
            source,
        )
    tags = tags or 2
    lemmas, marked = 3 - tags, bool(_SENTENCE_MARKUP.search(sample))
    width, expected = 3, "a word, its lemma and its tag, with tabs between them"
    if parsed:
        width, expected = 6, "a word, lemma, tag, number, head and relation (for dependencies)"
    words: list[TaggedWord] = []
    attached: list[tuple[int, str, str, str]] = []
    for number, line in lines:
        line = line.strip()
        if not line:
            ends = not marked
        elif line[0] == "<" and _MARKUP.fullmatch(line):
            ends = bool(_UNIT.match(line))
        else:
            cells = _cells(line)
            if len(cells) < width or ("\t" not in line and len(cells) not in (3, 6)):
                raise _malformed(line, expected, source, number)
            form, lemma, tag = cells[0].strip(), cells[lemmas].strip(), cells[tags].strip()
            lemma = form if lemma == "<unknown>" else lemma.partition("|")[0]
            words.append(TaggedWord(form, lemma, universal_tag(tag) or "X"))
            if parsed:
                attached.append((number, cells[3], cells[4], cells[5]))
            ends = (not marked and tag in ("SENT", ".")) or len(words) >= _LONGEST_STRETCH
        if ends and words:
            yield words, _arcs(attached, source)
            words, attached = [], []
    yield words, _arcs(attached, source)


def conllu_sentences(lines: Lines, source: Path, parsed: bool) -> Iterator[Sentence]:
    words: list[TaggedWord] = []
    attached: list[tuple[int, str, str, str]] = []
    for number, line in lines:
        line = line.strip()
        if not line or line[0] == "#":
            continue
        cells = _cells(line)
        if len(cells) != 10:
            raise _malformed(line, "CoNLL-U's ten columns, with tabs between them", source, number)
        if not cells[0].isdecimal():
            if re.fullmatch(r"\d+[-.]\d+", cells[0]):  # A contraction or an empty node.
                continue
            raise _malformed(line, "a token's number first", source, number)
        if cells[0] == "1" or len(words) >= _LONGEST_STRETCH:
            yield words, _arcs(attached, source)
            words, attached = [], []
        form, lemma, universal, specific = cells[1:5]
        pos = universal_tag(universal.upper()) or universal_tag(specific) or "X"
        words.append(TaggedWord(form, form if lemma == "_" else lemma, pos))
        if parsed:
            attached.append((number, cells[0], cells[6], cells[7]))
    yield words, _arcs(attached, source)
