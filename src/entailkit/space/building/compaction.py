"""A space cut down to its frequent words and its quantifier phrases, small enough to ship."""

from __future__ import annotations

from entailkit.errors import InputError
from entailkit.space.names import split_phrase
from entailkit.space.settings import COMPACT_LIMITS
from entailkit.space.space import Space


def compact_space(space: Space, *, word_limits: tuple[int, int, int] = COMPACT_LIMITS) -> Space:
    """Keep so many nouns, adjectives and verbs, and the quantifiers with their phrases.

    Save the result with `compact=True`.
    """
    if space.frequencies is None:
        raise InputError("this space has no frequencies to choose rows by. Use a built one.")
    by_frequency = sorted(space.rows, key=lambda name: -space.frequency(name))
    kinds = {name: space.kind(name) for name in space.rows}
    kept = {name for name, kind in kinds.items() if kind.startswith("quantifier")}
    kept |= {parts[1] for parts in map(split_phrase, kept) if parts}
    for kind, limit in zip(("noun", "adjective", "verb"), word_limits, strict=True):
        kept.update([name for name in by_frequency if kinds[name] == kind][:limit])
    rows = [name for name in space.rows if name in kept]
    return Space(
        rows,
        space.vectors(rows),
        frequencies=[space.frequency(name) for name in rows],
        quantifiers=space.quantifiers,
        singular_values=space.singular_values,
        exponent=space.exponent,
        forms={form: name for form, name in space.forms.items() if name in kept},
        provenance=space.provenance | {"compacted_from_rows": len(space)},
    )
