import random
import re
from pathlib import Path

import pytest

from entailkit.logic.calculus.amounts import written
from entailkit.logic.frontend import measures as measures_module
from entailkit.logic.frontend.measures import find_measures
from entailkit.syntax import Token

JUMBLE = """0 1 5 12 31 99 2020 1,000 .5 1/2 03/04/2025 10:30 24:00 - + ± $ % ( ) , / a an the half
and or to from between of per by in on at within every for about over least more than no one twenty
hundred million third quarter century Q May Friday noon pm th s m kg °C days year square twice"""


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line[0] != "#"]


def described(measure):
    amount = measure.amount
    what = (
        [*map(written, dict.fromkeys(amount.values.ends)), amount.unit.name]
        if amount.unit
        else [amount.dimension]
    )
    return " ".join([measure.role + "?" * (not measure.sure), amount.bound, *what]).strip()


@pytest.fixture
def amount(parse):
    def amount(wording):
        (measure,) = find_measures(parse(f"It is {wording}.").tokens)
        return measure.amount

    return amount


@pytest.mark.parametrize(("marked", "expected"), rows("readings.txt"))
def test_what_is_read(parse, marked, expected):
    document = parse(re.sub(r"[][]", "", marked) + ".")
    tokens = document.tokens
    measures = find_measures(tokens)
    spans = [document.text[tokens[m.first].start : tokens[m.end - 1].end] for m in measures]
    assert (spans, "; ".join(map(described, measures))) == (
        re.findall(r"\[(.*?)]", marked),
        expected,
    )


@pytest.mark.parametrize("row", rows("comparisons.txt"), ids=" | ".join)
def test_how_amounts_compare(amount, row):
    first, second = amount(row[0]), amount(row[1])
    sure = {
        (True, True, False): "same",
        (True, False, False): "within",
        (False, True, False): "around",
        (False, False, True): "apart",
        (False, False, False): "-",
    }[first.within(second), second.within(first), first.apart(second)]
    assert (sure, str(first.loosely(second))) == (row[2], row[-1])
    assert second.apart(first) == first.apart(second)


def test_the_working_is_shown(amount):
    assert amount("2 seconds").working(amount("500 ms")) == "2 seconds = 2,000 ms"
    assert amount("2 months").working(amount("5 days")) == "2 months = 56 to 62 days"
    assert amount("2 days").working(amount("5 days")) == ""


def test_a_bound_can_be_turned(amount):
    assert amount("more than 5 kg").complement() == amount("at most 5 kg")
    assert amount("after 5 May 2020").complement() == amount("by 5 May 2020")
    assert amount("5 kg").with_bound("more than") == amount("over 5 kg")
    assert amount("5 kg").complement() is None
    assert amount("exactly 5").stated
    assert not amount("5").stated


def jumbles(words):
    rng = random.Random(0)
    for _ in range(1500):
        yield [
            Token(at, word, word.lower(), rng.choice(["NOUN", "NUM", "ADP"]), "NN", "dep", 0)
            for at, word in enumerate(rng.choices(words, k=8))
        ]


def test_no_measure_starts_where_none_is_looked_for(monkeypatch):
    others = "dogs ran minus first day before nearly until USD exceeding year longer"
    texts = list(jumbles(f"{JUMBLE} {others}".split()))
    found = list(map(find_measures, texts))

    def before_each_cue(pieces):
        cues = measures_module._cues(pieces.words, pieces.token)
        return sorted({at for cue in cues for at in range(max(cue - 8, 0), cue + 1)})

    monkeypatch.setattr(measures_module, "_starts", before_each_cue)
    assert sum(map(bool, found)) > len(found) / 2
    assert found == list(map(find_measures, texts))


def test_any_jumble_gives_ordered_measures():
    for tokens in jumbles(JUMBLE.split()):
        measures = find_measures(tokens)
        edges = [edge for measure in measures for edge in (measure.first, measure.end)]
        assert edges == sorted(edges)
        for measure in measures:
            assert measure.amount.within(measure.amount)
            assert not measure.amount.apart(measure.amount)
