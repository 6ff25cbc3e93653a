from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from entailkit.syntax import Tree
from entailkit.syntax.drawing import draw_linked_trees

TREE = Tree.parse("(S (A a) (B b) (C c) (D d) (E e))")
places = st.integers(0, 4)


def drawn(links, used=()):
    return list(ElementTree.fromstring(draw_linked_trees((TREE, TREE), ({}, {}), links, used)))


@given(st.lists(st.tuples(places, places, st.sampled_from(["narrower than", "same"])), max_size=9))
def test_captions_do_not_overprint(links):
    captions = [e for e in drawn(links) if e.get("class") == "caption"]
    assert sorted(e.text for e in captions) == sorted(label for _, _, label in links)
    for one, other in combinations(captions, 2):
        dx, dy = (abs(int(one.get(axis)) - int(other.get(axis))) for axis in "xy")
        assert dy >= 13 or dx >= 3.3 * len(one.text + other.text)


def test_used_links_stand_out():
    paths = [e for e in drawn([(0, 0, ""), (1, 1, "")], {(0, 0)}) if e.tag.endswith("path")]
    assert [e.get("class") for e in paths] == ["link", "link used"]
    assert paths[0].get("stroke") != paths[1].get("stroke")
