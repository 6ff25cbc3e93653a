"""Trees as SVG, alone or facing each other with lines between their words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import NamedTuple

from entailkit.syntax.trees import Tree

_LETTER, _GAP, _LEVEL, _MARGIN = 8, 14, 36, 18
_CAPTION_LETTER, _LANE, _CLEAR = 6.8, 16, 11
_INK, _FAINT, _LINK, _USED = "#1c2330", "#8a94a6", "#1f6feb", "#c2410c"


def _height(tree: Tree) -> int:
    return 1 + max(map(_height, tree.children), default=-1)


def _line(x1: float, y1: float, x2: float, y2: float, head: bool) -> str:
    look = f'stroke="{_INK}" stroke-width="1.6"' if head else f'stroke="{_FAINT}"'
    return f'<line x1="{x1:.0f}" y1="{y1:.0f}" x2="{x2:.0f}" y2="{y2:.0f}" {look}/>'


def _text(x: float, y: float, label: str, look: str = "") -> str:
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in label)
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" {look}>{escape(shown)}</text>'


class _Drawing:
    """A tree whose words lie on `baseline`, with its root above (`toward` is −1) or below (+1)."""

    def __init__(self, tree: Tree, baseline: int, toward: int, marks: Mapping[int, str]) -> None:
        self.parts: list[str] = []
        self.words: dict[int, float] = {}
        self.width: float = _MARGIN
        self._baseline, self._toward, self._marks = baseline, toward, marks
        self._place(tree, 0)

    def _place(self, node: Tree, room: int) -> tuple[float, float]:
        if not node.children:
            label = node.label + self._marks.get(node.position, "")
            span = _LETTER * max(len(label), room) + _GAP
            self.words[node.position] = x = self.width + span / 2
            self.width += span
            self.parts.append(_text(x, self._baseline, label, 'font-weight="600"'))
            return x, self._baseline
        room = max(room, len(node.label)) if len(node.children) == 1 else 0
        below = [self._place(child, room) for child in node.children]
        x, toward = (below[0][0] + below[-1][0]) / 2, self._toward
        y = toward * (max(toward * child_y for _, child_y in below) + _LEVEL)
        for place, (child_x, child_y) in enumerate(below):
            self.parts.append(
                _line(x, y - 9 * toward, child_x, child_y + 9 * toward, place == node.head)
            )
        self.parts.append(_text(x, y, node.label, 'font-size="11"'))
        return x, y


def _svg(parts: Sequence[str], width: float, height: float, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{title}" '
        f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle" fill="{_INK}" '
        f'style="background:#fff">{"".join(parts)}</svg>'
    )


def draw_tree(tree: Tree) -> str:
    """Head children hang from the darker lines."""
    baseline = _MARGIN + _LEVEL * _height(tree)
    drawing = _Drawing(tree, baseline, -1, {})
    return _svg(drawing.parts, drawing.width + _MARGIN, baseline + _MARGIN, "A parse tree")


class _Caption(NamedTuple):
    """A link's label, and where the link meets the upper and the lower word."""

    label: str
    upper_x: float
    lower_x: float


def _lay_out(captions: Sequence[_Caption], lanes: int) -> list[tuple[float, float]] | None:
    """For each caption, its x and how far down its link it sits. None if they need more lanes."""
    taken: list[list[tuple[float, float]]] = [[] for _ in range(lanes)]
    from_the_middle = sorted(range(lanes), key=lambda lane: abs(2 * lane + 1 - lanes))
    places = []
    for label, upper_x, lower_x in captions:
        half = _CAPTION_LETTER * len(label) / 2 + 3
        for lane in from_the_middle:
            down = (lane + 1) / (lanes + 1)
            x = max(upper_x + (lower_x - upper_x) * down**2 * (3 - 2 * down), half)
            if all(abs(x - other) >= half + other_half for other, other_half in taken[lane]):
                taken[lane].append((x, half))
                places.append((x, down))
                break
        else:
            return None
    return places


def _link(a: float, b: float, top: float, drop: float, dashed: bool, used: bool) -> str:
    name, colour, width = ("link used", _USED, 3) if used else ("link", _LINK, 1.3)
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return (
        f'<path class="{name}" d="M{a:.0f} {top:.0f} C{a:.0f} {top + drop / 3:.0f} '
        f'{b:.0f} {top + 2 * drop / 3:.0f} {b:.0f} {top + drop:.0f}" '
        f'fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'
    )


def draw_linked_trees(
    trees: tuple[Tree, Tree],
    marks: tuple[Mapping[int, str], Mapping[int, str]],
    links: Sequence[tuple[int, int, str]],
    used: Collection[tuple[int, int]] = (),
) -> str:
    """The first tree above the second. `marks` follow the words, and a link may have a caption.

    The links whose two positions are in `used` stand out.
    """
    upper = _MARGIN + _LEVEL * _height(trees[0])
    top, bottom = _Drawing(trees[0], upper, -1, marks[0]), _Drawing(trees[1], 0, 1, marks[1])
    drawn = [
        (_Caption(label, top.words[first], bottom.words[second]), (first, second) in used)
        for first, second, label in links
        if first in top.words and second in bottom.words
    ]
    drawn.sort(key=lambda link: link[1])  # The used ones are painted last.
    labelled = [link for link in reversed(drawn) if link[0].label]
    lanes = 3
    while (places := _lay_out([caption for caption, _ in labelled], lanes)) is None:
        lanes += lanes // 2 + 1
    start, drop = upper + _CLEAR, _LANE * (lanes + 1)
    lower, width = start + drop + _CLEAR, max(top.width, bottom.width)
    parts = [_link(a, b, start, drop, bool(label), is_used) for (label, a, b), is_used in drawn]
    for ((label, _, _), is_used), (x, down) in zip(labelled, places, strict=True):
        look = f'fill="{_USED}" font-weight="600"' if is_used else f'fill="{_LINK}"'
        halo = 'stroke="#fff" stroke-width="4" paint-order="stroke"'
        parts.append(
            _text(x, start + drop * down, label, f'class="caption" font-size="11" {look} {halo}')
        )
        width = max(width, x + _CAPTION_LETTER * len(label) / 2)
    return _svg(
        [*parts, *top.parts, *_Drawing(trees[1], lower, 1, marks[1]).parts],
        width + _MARGIN,
        lower + _LEVEL * _height(trees[1]) + _MARGIN,
        "The premise's tree above the hypothesis's, with their linked words",
    )
