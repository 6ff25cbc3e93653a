import random
import textwrap
from itertools import combinations
from pathlib import Path

import pytest

import entailkit
from entailkit.documents.comparison import statements
from entailkit.documents.comparison.neighbours import Neighbours, mutual
from entailkit.errors import InputError, LimitError

HERE = Path(__file__).parent
PAIRS, REWORDED = (
    [line.split(" | ") for line in (HERE / name).read_text("utf-8").splitlines()[1:]]
    for name in ("pairs.txt", "reworded.txt")
)
MAY, MAY_NOT = "Guests may export data.", "Guests must not export data."


@pytest.fixture(scope="module")
def model():
    return entailkit.load_model("general")


@pytest.fixture(scope="module")
def conflicts():
    logic = entailkit.load_model("logic")
    return lambda sources, **options: entailkit.conflicts(sources, **{"model": logic} | options)


@pytest.fixture(scope="module")
def kinds():
    logic = entailkit.load_model("logic")

    def kinds(old, new, **options):
        return [c.kind for c in entailkit.diff(old, new, model=logic, **options).changes]

    return kinds


@pytest.mark.parametrize(("label", "old", "new"), PAIRS, ids=[pair[2][:50] for pair in PAIRS])
def test_pairs(model, label, old, new):
    found = [change.kind for change in entailkit.diff(old, new, model=model).changes]
    assert found == [label.rstrip("!")] or (label, found) == ("changed", ["removed", "added"])
    assert bool(entailkit.conflicts([old, new], model=model).conflicts) == label.endswith("!")


@pytest.mark.parametrize(("label", "one", "other"), REWORDED, ids=[p[2][:50] for p in REWORDED])
def test_rewordings(model, label, one, other):
    for pair in ([one, other], [other, one]):
        assert bool(entailkit.conflicts(pair, model=model).conflicts) == (label == "yes")


def test_the_encoder_does_not_overrule_a_fact(tmp_path):
    facts = tmp_path / "facts.txt"
    facts.write_text("zorbex -> solvent\n")
    pair = ["Tenants must not store solvents.", "Tenants may store zorbex."]
    assert entailkit.conflicts(pair, model=entailkit.load_model("general", facts=facts)).conflicts


def test_what_the_encoder_alone_finds_is_not_proved(model, conflicts):
    pair = ["Audit entries shall be immutable.", "Administrators can edit audit entries."]
    assert [c.basis for c in entailkit.conflicts(pair, model=model).conflicts] == ["statistics"]
    assert not conflicts(pair).conflicts


@pytest.mark.parametrize("name", ["logic", "general"])
def test_requirements_have_six_conflicts_and_the_proved_come_first(conflicts, name):
    result = conflicts(HERE / "requirements.txt", model=entailkit.load_model(name))
    lines = sorted((found.first.line, found.second.line) for found in result.conflicts)
    assert lines == [(1, 9), (2, 10), (3, 11), (4, 12), (5, 13), (8, 14)]
    proved = [found for found in result.conflicts if found.basis == "proof"]
    assert proved and result.conflicts[: len(proved)] == tuple(proved)
    assert conflicts(HERE / "requirements.txt", strict=True).conflicts == tuple(proved)
    assert result.statements == 20 and 6 <= result.compared < 60


@pytest.mark.parametrize(
    ("text", "bases"),
    [
        (f"# Security\n\n{MAY}\n\n# Privacy\n\n{MAY_NOT}", ["proof"]),
        (f"# Linux\n\n{MAY}\n\n# Windows\n\n{MAY_NOT}", ["statistics"]),
        (f"# Basic plan\n\n{MAY_NOT}\n\n# Premium plan\n\n{MAY}", []),
        (f"# Germany\n\n{MAY_NOT}\n\n# France\n\n{MAY}", []),
        (f"# Rules\n\n{MAY_NOT}\n\n# Exceptions\n\n{MAY}", []),
        (f"{MAY_NOT} However, guests may export data on request.", []),
        (f"Except as section 4 allows, guests must not export data.\n\n{MAY}", []),
        (f"If the owner agrees:\n- {MAY}\n\nIf the owner objects:\n- {MAY_NOT}", []),
        ("It must be blue.\n\nIt must not be blue.", []),
        (f"Guests must not:\n- smoke;\n- export data.\n\n{MAY}", ["proof"]),
    ],
)
def test_context_can_part_two_statements(conflicts, text, bases):
    assert [found.basis for found in conflicts({"rules.md": text}).conflicts] == bases


def test_the_stronger_statement_makes_the_weaker_redundant(conflicts):
    result = conflicts([f"Staff must report a breach within {n} hours." for n in (72, 24)])
    (found,) = result.redundant
    assert not result.conflicts and "24" in found.first.text and "72" in found.second.text


def test_facts_join_words_that_nothing_else_does(conflicts):
    text = "Nurses must not give opioids.\nNurses may give zorbix."
    informed = entailkit.load_model("logic", facts=[("zorbix", "opioid")])
    assert not conflicts(text).conflicts and conflicts(text, model=informed).conflicts


@pytest.mark.parametrize(
    "table",
    [
        "ID,Requirement\nR-1,{}\nR-2,{}\n",
        "R-1,{}\nR-2,{}\n",
        "Owner;Req ID;Description;Priority\nAna;R-1;{};High\nBo;R-2;{};Low\n",
    ],
)
def test_a_row_is_a_statement_with_its_id(conflicts, table):
    text = table.format(MAY, MAY_NOT)
    (found,) = conflicts({"rules.csv": text}).conflicts
    assert (found.first.id, found.second.id) == ("R-1", "R-2")
    assert text[found.second.start : found.second.end] == found.second.text == MAY_NOT


def test_another_cell_of_a_row_is_part_of_its_meaning(kinds, tmp_path):
    for name, priority in (("old", "Must"), ("new", "Could")):
        (tmp_path / f"{name}.csv").write_text(f"ID,Requirement,Priority\nR-1,{MAY},{priority}\n")
    assert kinds(tmp_path / "old.csv", tmp_path / "new.csv") == ["changed"]


def test_the_same_words_under_another_lead_in_or_case_are_not_the_same(kinds):
    assert kinds("Guests must not:\n- smoke", "Guests may:\n- smoke")[-1] == "conflicting"
    old = f"# Basic plan\n\n{MAY}\n\n# Premium plan\n\nDogs bark."
    new = f"# Basic plan\n\n# Premium plan\n\nDogs bark.\n\n{MAY}"
    assert kinds(old, new) == ["same", "same", "same", "changed"]


def test_moved_renumbered_and_rewrapped_is_all_the_same(kinds):
    rules = (HERE / "requirements.txt").read_text().splitlines()
    rules = [
        f"{rule[:-1]}, as the parties agreed when they signed this contract." for rule in rules
    ]

    def version(order, width):
        clauses = [rules[n] for n in order] + [f"Section {order.index(3) + 1} survives."]
        return "\n\n".join(textwrap.fill(f"{n}. {c}", width) for n, c in enumerate(clauses, 1))

    shuffled = random.Random(1).sample(range(20), 20)
    assert kinds(version(list(range(20)), 500), version(shuffled, 50)) == ["same"] * 21


def test_every_statement_is_in_one_change(model):
    chance = random.Random(0)
    sides = [chance.sample(sorted({pair[n] for pair in PAIRS[:40]}), 25) for n in (1, 2)]
    changes = entailkit.diff(*map("\n\n".join, sides), model=model).changes
    assert sorted(c.old.text for c in changes if c.old) == sorted(sides[0])
    assert [c.new.text for c in changes if c.new] == sides[1]


def test_strict_calls_the_unproved_changed(kinds):
    assert kinds(MAY, MAY_NOT, strict=True) == ["conflicting"]
    old, new = "Logs must be kept for two years.", "Logs must be deleted after 30 days."
    assert (kinds(old, new), kinds(old, new, strict=True)) == (["conflicting"], ["changed"])


def test_what_is_not_english_is_changed_and_counted():
    old = "Die Gäste dürfen die Daten der Kunden nicht exportieren."
    result = entailkit.diff(old, old.replace("nicht ", ""), model="logic")
    assert [c.kind for c in result.changes] == ["changed"] and "not English" in result.notices[0]


def test_the_index_agrees_with_comparing_all_pairs():
    chance = random.Random(0)
    keys = [frozenset(map(str, chance.sample(range(60), 4))) for _ in range(120)]
    index = Neighbours(keys)
    slow = {pair for pair in combinations(range(120), 2) if index.likeness(*pair) >= 0.4}
    assert slow and set(index.pairs(0.4, 120)) == slow


def test_a_pair_is_mutual_if_few_others_come_closer_to_either():
    pairs = {(0, 1): 0.9, (2, 3): 0.8, (0, 2): 0.7, (0, 4): 0.6}
    assert mutual(pairs, 2) == {(0, 1): True, (2, 3): True, (0, 2): False}


def test_many_copies_make_few_pairs():
    assert len(Neighbours([frozenset("abc")] * 1000).pairs(0.4, 8)) <= 8 * 1000


def test_bad_input(conflicts, monkeypatch):
    with pytest.raises(InputError, match="no text"):
        conflicts(" ")
    monkeypatch.setattr(statements, "MAX_STATEMENTS", 1)
    with pytest.raises(LimitError, match="statements"):
        conflicts([MAY, MAY_NOT])
