"""Invented requirements for timing `conflicts`: any number of them, from one fixed vocabulary."""

import itertools
import random

_PARTIES = "operator supplier auditor driver nurse tenant clerk engineer inspector courier"
_ACTS = "inspect clean label replace weigh seal test move photograph register"
_KINDS = "steel wooden plastic glass rented spare damaged imported outdoor portable"
_THINGS = """pump valve ladder crate cable boiler filter trolley helmet cabinet scanner printer
barrel pallet sensor drill hose lamp tank fence"""
_PLACES = "warehouse kitchen basement garage laboratory workshop lobby attic"
_RULES = (
    ("must", "within {} days", "must not", "within {} days"),
    ("shall", "every {} weeks", "shall", "every 1{} weeks"),
    ("may", "", "must not", ""),
    ("must", "", "need not", ""),
)
_PLANTED_EVERY = 50


def write_requirements(path, size):
    """Write `size` statements in random order, and return the pairs of lines that conflict."""
    chance = random.Random(size)
    lists = (words.split() for words in (_PARTIES, _ACTS, _KINDS, _THINGS, _PLACES))
    planted = size // _PLANTED_EVERY
    matters = chance.sample(list(itertools.product(*lists)), size - planted)
    lines = []
    for number, (party, act, kind, thing, place) in enumerate(matters):
        rule, amount = chance.choice(_RULES), chance.randint(2, 9)
        for modal, time in (rule[:2], rule[2:])[: 1 + (number < planted)]:
            text = f"The {party} {modal} {act} the {kind} {thing} in the {place} {time}"
            lines.append((number, text.format(amount).strip() + "."))
    chance.shuffle(lines)
    path.write_text("".join(f"{text}\n" for _, text in lines), encoding="utf-8")
    places = {}
    for line, (number, _) in enumerate(lines, 1):
        places.setdefault(number, []).append(line)
    return {tuple(found) for found in places.values() if len(found) == 2}
