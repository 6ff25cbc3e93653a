"""Gold labels as data sets spell them."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT
from entailkit.errors import InputError, excerpt
from entailkit.tables.columns import plain_name

# A list names the numbers 0, 1, 2… in order. A mapping renames any label.
LabelNames: TypeAlias = Sequence[str] | Mapping[str, str]

_SPELLINGS = {
    ENTAILMENT: "entailment entails entail entailed yes true",
    CONTRADICTION: "contradiction contradicts contradict contradictory",
    NEUTRAL: "neutral unknown",
    NOT_ENTAILMENT: "notentailment nonentailment noentailment notentailed no false",
}
# Fact checkers' words. A model trained on them keeps them, and any other is scored by meaning.
_KINDRED = {
    ENTAILMENT: "supports support supported",
    CONTRADICTION: "refutes refute refuted",
    NEUTRAL: "notenoughinfo nei",
}
_STANDARD = {word: label for label, words in _SPELLINGS.items() for word in words.split()}
_MEANINGS = _STANDARD | {word: label for label, words in _KINDRED.items() for word in words.split()}
NO_AGREEMENT = ("-", "-1")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def _key(label: str) -> str:
    label = re.sub(r"^(-?\d+)[.,]0$", r"\1", label.strip())
    return label if _NUMBER.fullmatch(label) else plain_name(label) or label


def standard_label(label: str) -> str:
    """One of the four standard labels if this is a spelling of it, else the label as it is."""
    return _STANDARD.get(_key(label), label)


def meaning_of(label: str) -> str:
    """Like `standard_label`, and also reading fact checkers' words."""
    return _MEANINGS.get(_key(label), label)


def parse_label_names(option: str | None) -> LabelNames | None:
    """Read `entailment,neutral` or `1=entailment,0=neutral`."""
    if option is None:
        return None
    parts = [part.strip() for part in option.split(",") if part.strip()]
    renamed = [part.partition("=") for part in parts if "=" in part]
    if not parts or 0 < len(renamed) < len(parts) or not all(all(part) for part in renamed):
        raise InputError(
            f"--labels {excerpt(option)} is neither a list (entailment,neutral,contradiction) nor "
            "a renaming (1=entailment,0=not_entailment)."
        )
    return {old.strip(): new.strip() for old, _, new in renamed} or parts


def renaming(names: LabelNames | None) -> dict[str, str]:
    if isinstance(names, Mapping):
        return {_key(str(old)): new for old, new in names.items()}
    listed = names or ()
    return {_key(name): name for name in listed} | {str(n): name for n, name in enumerate(listed)}


def rename(label: str, renamed: Mapping[str, str]) -> str:
    return renamed.get(_key(label), label)


def resolve_labels(
    first_seen: Mapping[str, tuple[str, int | None]],
    names: LabelNames | None,
    known: Collection[str] | None,
) -> dict[str, str]:
    """The label that each spelling stands for. `first_seen` gives each one's file and line.

    `known` are a model's labels, which the set must fit. Without it the set may bring its own.
    """
    given = renaming(names)
    named = {written: rename(written, given) for written in first_seen}
    keys = {_key(name) for name in named.values()}
    # The later RTE sets have three labels, and there NO is a contradiction.
    three_way = {"no": CONTRADICTION} if {"no", "unknown"} <= keys else {}
    table: dict[str, str] = {}
    if known is not None:
        # A model's own word for a standard label serves for that label's other spellings.
        own = {_MEANINGS[_key(label)]: label for label in known if _key(label) in _MEANINGS}
        if ENTAILMENT in own:
            table = {word: own.get(label, label) for word, label in (_MEANINGS | three_way).items()}
        table |= {_key(label): label for label in known}
    elif keys <= _STANDARD.keys() or ENTAILMENT in keys:
        table = {_key(name): name for name in given.values()} | _STANDARD | three_way
    else:
        for name in named.values():
            if not _NUMBER.fullmatch(name) or name in given.values():
                table.setdefault(_key(name), name)
    for written, name in named.items():
        if _key(name) in table:
            continue
        if _NUMBER.fullmatch(name):
            raise InputError(
                f"the label {name} is a number, and data sets number their labels differently. "
                "Name them in order (--labels entailment,neutral,contradiction) or one by one "
                "(--labels 1=entailment,0=not_entailment).",
                *first_seen[written],
            )
        expected = list(known or _SPELLINGS)
        raise InputError(
            f"unknown label {excerpt(name)}. Use {', '.join(expected)}, or say what it means "
            f"with --labels {excerpt(f'{written}={expected[0]}')}.",
            *first_seen[written],
        )
    return {written: table[_key(name)] for written, name in named.items()}
