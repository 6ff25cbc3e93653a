"""`within` and `apart` against sets that are written out point by point."""

import operator
import random
from datetime import date, timedelta
from fractions import Fraction
from itertools import product

from entailkit.logic.calculus.moments import Moment, when
from entailkit.logic.calculus.units import quantity, values_of
from entailkit.logic.english.units import UNITS

TESTS = {
    "exactly": operator.eq,
    "at least": operator.ge,
    "more than": operator.gt,
    "at most": operator.le,
    "less than": operator.lt,
}
HALF_DAYS = range(-2, 800)


def test_lengths_of_time_compare_as_their_points_do_whatever_a_month_is():
    rng = random.Random(0)
    sizes = [{"days": 2, "weeks": 14, "months": 2 * month} for month in (28, 29, 30, 31)]
    cases = []
    for _ in range(70):
        name, bound = rng.choice(list(sizes[0])), rng.choice(list(TESTS))
        number = rng.choice([7, 14, 28, 30, 31, 56, 62] if name == "days" else [1, 2, 4, 8])
        amount = quantity(values_of(bound, Fraction(number)), UNITS[name,], bound, stated=True)
        worlds = [{x for x in HALF_DAYS if TESTS[bound](x, number * size[name])} for size in sizes]
        cases.append((amount, worlds))
    for (first, ours), (second, theirs) in product(cases, repeat=2):
        assert first.within(second) == all(map(set.issubset, ours, theirs))
        assert first.apart(second) == all(map(set.isdisjoint, ours, theirs))


def test_no_day_refutes_what_is_sure_of_dates():
    rng = random.Random(0)
    days = [date(2018, 12, 1) + timedelta(n) for n in range(1200)]
    cases = []
    for _ in range(70):
        parts = (rng.choice([2019, 2020]), rng.choice([1, 2, 12]), rng.choice([1, 28]))
        parts, bound = parts[: rng.randint(1, 3)], rng.choice(list(TESTS))
        held = {day for day in days if TESTS[bound](day.timetuple()[: len(parts)], parts)}
        cases.append((when((Moment(*parts),), bound), held))
    for (first, ours), (second, theirs) in product(cases, repeat=2):
        assert first.apart(second) == ours.isdisjoint(theirs)
        if second.bound == "at most":  # "By 2020" may or may not take in 2020.
            assert ours <= theirs or not first.within(second)
        else:
            assert first.within(second) == (ours <= theirs)
