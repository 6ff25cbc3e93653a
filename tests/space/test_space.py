import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from entailkit.errors import InputError, UnknownWordError
from entailkit.space import Space, compact_space, similarity
from entailkit.space.space import SHIPPED

FIXTURE = Path(__file__).parents[1] / "fixtures" / "space-v1"
FREQUENCIES = {
    "dog-n": 90, "dog-v": 5, "fly-n": 10, "fly-v": 50, "big-j": 99, "big-n": 2, "see-v": 900,
    "seed-n": 9, "pony-n": 5, "mouse-n": 5, "stop-v": 5, "t-shirt-n": 3, "few": 9, "few-j": 9,
    "all": 9, "a_few": 9, "all_dog-n": 4, "a_few_pony-n": 2, "big-j_mouse-n": 2, "few-j_dog-n": 2,
}  # fmt: skip


@pytest.fixture
def small():
    return Space(
        list(FREQUENCIES),
        np.eye(len(FREQUENCIES)),
        frequencies=list(FREQUENCIES.values()),
        quantifiers=["all", "few", "a few"],
        forms={"saw": "see-v"},
    )


@pytest.mark.parametrize(
    ("text", "row"),
    {
        "dog-v": "dog-v", " Dogs. ": "dog-n", "“DOG”": "dog-n", "fly": "fly-n", "big": "big-j",
        "biggest": "big-j", "seed": "seed-n", "saw": "see-v", "stopped": "stop-v", "All": "all",
        "T-shirts": "t-shirt-n", "t shirt": "t-shirt-n", "all  dogs": "all_dog-n", "a few": "a_few",
        "A few ponies": "a_few_pony-n", "bigger mice": "big-j_mouse-n", "all_dog": "all_dog-n",
    }.items(),
)  # fmt: skip
def test_resolve(small, text, row):
    assert small.resolve(text) == row


def test_a_word_class_may_be_given(small):
    assert small.resolve("flies", word_class="v") == "fly-v"
    assert small.find("saw", word_class="n") is None


@pytest.mark.parametrize("text", ["few dogs", "", "...", "unicorn", "x" * 100_000])
def test_unknown(small, text):
    with pytest.raises(UnknownWordError):
        small.resolve(text)


def test_near_spellings(small):
    with pytest.raises(UnknownWordError, match="Near spellings: mouse-n"):
        small.vector("mousse-n")


def test_vectors_without_word_classes():
    space = Space(["Paris", "dog", "New_York"], np.eye(3))
    assert [space.resolve(t) for t in ("paris", "dog-n", "Dogs", "new york")] == [
        *("Paris", "dog", "dog", "New_York")
    ]
    with pytest.raises(InputError, match="no frequencies"):
        space.frequency("dog")


def test_inconsistent_parts_are_refused():
    with pytest.raises(InputError, match="two rows are called 'a'"):
        Space(["a", "a"], np.eye(2))
    with pytest.raises(InputError, match="frequencies has shape"):
        Space(["a", "b"], np.eye(2), frequencies=[1])


def test_saved_arrays_are_memory_mapped(space):
    for array in (space.weighted.data, space.weighted.indices, space.components, space._dense):
        while not isinstance(array, np.memmap):
            array = array.base
            assert array is not None


def test_compact_space(space, tmp_path):
    compact_space(space, word_limits=(3, 2, 1)).save(tmp_path / "s", compact=True)
    compact = Space.load(tmp_path / "s")
    assert compact.weighted is None
    assert compact.components is None
    kinds = [compact.kind(row) for row in compact.rows]
    assert (kinds.count("adjective"), kinds.count("verb"), kinds.count("adjective-noun")) == (
        2,
        1,
        0,
    )
    assert compact.frequency("all_dog-n") == space.frequency("all_dog-n")
    full = space.vectors(compact.rows)
    assert np.abs(compact.vectors() - full).max() <= np.abs(full).max() / 250
    compact.save(tmp_path / "again")
    assert np.array_equal(Space.load(tmp_path / "again").vectors(), compact.vectors())


def test_format_version_1_loads():
    space = Space.load(FIXTURE)
    assert space.frequency(space.resolve("all dogs")) >= 10
    assert similarity(space, "dog", "cat") > similarity(space, "dog", "car")
    assert similarity(space, "dog", "cat", measure="lin") > 0
    assert space.project(np.ones((1, len(space.columns)))).shape == (1, 4)


def test_the_shipped_space_is_small_useful_and_light_to_load():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 11_000_000
    script = """
import sys
from entailkit.space import Space, similarity
space = Space.load()
assert space.resolve("All children") == "all_child-n"
assert similarity(space, "dog", "cat") > similarity(space, "dog", "parliament") + 0.3
assert not {"scipy", "sklearn", "numba", "spacy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
