"""Gold labels as data sets spell them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from entailkit._io.tables.columns import plain_name
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT
from entailkit.errors import InputError, excerpt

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


def has_agreement(label: str, names: LabelNames | None = None) -> bool:
    """False for the marks of a pair that its annotators disputed, unless `names` renames -1."""
    renamed = label == "-1" and isinstance(names, Mapping) and label in map(str, names)
    return renamed or label not in NO_AGREEMENT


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


def _denials(labels: Iterable[str]) -> dict[str, str]:
    """In a set with a neutral label, as in the later RTE sets, NO and FALSE are contradictions."""
    found = set(map(meaning_of, labels))
    three_way = NEUTRAL in found and CONTRADICTION not in found
    return dict.fromkeys(("no", "false"), CONTRADICTION) if three_way else {}


def meanings(labels: Iterable[str], names: LabelNames | None) -> dict[str, str]:
    """What each label of one set means. One with no standard meaning stays as it is named."""
    given = renaming(names)
    named = {label: rename(label, given) for label in labels}
    denials = _denials(named.values())
    return {label: denials.get(_key(name)) or meaning_of(name) for label, name in named.items()}


def _model_table(
    known: Collection[str], names: LabelNames | None, denials: Mapping[str, str]
) -> dict[str, str]:
    """A model's own word for a standard label serves for that label's other spellings."""
    standard = set(known) <= _SPELLINGS.keys()  # Then `names` speaks only of the set's labels.
    own = {means: label for label, means in meanings(known, None if standard else names).items()}
    table = {}
    if ENTAILMENT in own:
        # A label of unknown meaning might be the very one that the model seems to lack.
        spare = _SPELLINGS.keys() if own.keys() <= _SPELLINGS.keys() else {NOT_ENTAILMENT}
        table = {
            word: own.get(label, label)
            for word, label in (_MEANINGS | dict(denials)).items()
            if label in own or label in spare
        }
    return table | {_key(name): label for name, label in [*own.items(), *((k, k) for k in known)]}


def resolve_labels(
    first_seen: Mapping[str, tuple[str, int | None]],
    names: LabelNames | None,
    known: Collection[str] | None,
    one_file: Collection[str] | None = None,
) -> dict[str, str]:
    """The label that each spelling stands for. `first_seen` gives each one's file and line.

    `known` are a model's labels, which the set must fit. Without it the set may bring its own.
    `one_file` are the spellings of the file in hand, where there are several.
    """
    given = renaming(names)
    named = {written: rename(written, given) for written in first_seen}
    keys = {_key(name) for name in named.values()}
    three_way = _denials(named[written] for written in one_file or named)
    table: dict[str, str] = {}
    if known is not None:
        table = _model_table(known, names, three_way)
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
        keep = "" if known else " To keep it as it is, give --labels a list of all the labels."
        raise InputError(
            f"unknown label {excerpt(name)}. Say what it means with --labels "
            f"{excerpt(f'{written}=LABEL')}, where LABEL is one of: "
            f"{', '.join(known or _SPELLINGS)}.{keep}",
            *first_seen[written],
        )
    return {written: table[_key(name)] for written, name in named.items()}
