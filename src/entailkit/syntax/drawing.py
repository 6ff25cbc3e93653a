"""Trees as SVG, alone or facing each other with lines between their words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape

from entailkit.syntax.trees import Tree

_LETTER, _GAP, _LEVEL, _MARGIN, _BETWEEN = 8, 14, 36, 18, 84
_INK, _FAINT, _LINK = "#1c2330", "#8a94a6", "#1f6feb"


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


def draw_linked_trees(
    trees: tuple[Tree, Tree],
    marks: tuple[Mapping[int, str], Mapping[int, str]],
    links: Sequence[tuple[int, int, str]],
) -> str:
    """The first tree above the second. `marks` follow the words, and a link may have a caption."""
    upper = _MARGIN + _LEVEL * _height(trees[0])
    lower = upper + _BETWEEN
    top, bottom = _Drawing(trees[0], upper, -1, marks[0]), _Drawing(trees[1], lower, 1, marks[1])
    lines, captions, middle = [], [], (upper + lower) / 2
    for first, second, caption in links:
        if first in top.words and second in bottom.words:
            a, b = top.words[first], bottom.words[second]
            dashes = ' stroke-dasharray="5 3"' if caption else ""
            lines.append(
                f'<path class="link" d="M{a:.0f} {upper + 11} C{a:.0f} {middle:.0f} '
                f'{b:.0f} {middle:.0f} {b:.0f} {lower - 11}" '
                f'fill="none" stroke="{_LINK}" stroke-width="1.6"{dashes}/>'
            )
            halo = (
                f'font-size="11" fill="{_LINK}" stroke="#fff" stroke-width="4" paint-order="stroke"'
            )
            captions.append(_text((a + b) / 2, middle, caption, halo) if caption else "")
    return _svg(
        [*lines, *captions, *top.parts, *bottom.parts],
        max(top.width, bottom.width) + _MARGIN,
        lower + _LEVEL * _height(trees[1]) + _MARGIN,
        "The premise's tree above the hypothesis's, with their linked words",
    )
