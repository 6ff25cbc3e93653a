"""JSON and JSON Lines, as "key: value" statements. A short, flat object in a list is one row."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from entailkit.documents.formats.outline import row_reading
from entailkit.documents.formats.prose import Prose
from entailkit.documents.formats.sentences import sentence_spans
from entailkit.documents.formats.source import LINE_END, Block
from entailkit.errors import InputError, LimitError

MAX_NESTING = 100
_LONGEST_ROW = 400
_NAMING_KEYS = ("name", "title", "id")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"\ufeff]++')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_SPACE = re.compile(r"[\s\ufeff]*")


@dataclass(slots=True)
class _Node:
    """A value. `start` is where its key starts, and `prose` is None for an object or a list."""

    key: str
    start: int
    end: int
    prose: Prose | None = None
    is_object: bool = False
    children: list[_Node] = field(default_factory=list)


def _check(text: str) -> None:
    decoder, at = json.JSONDecoder(strict=False, parse_int=str), 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            at = decoder.raw_decode(text, at)[1]
        except RecursionError:
            raise _too_deep() from None
        except json.JSONDecodeError as error:
            line = len(LINE_END.findall(text, 0, error.pos)) + 1
            reason = f"broken JSON ({error.msg}). Mend it, or name the file .txt."
            raise InputError(reason, None, line) from None


def _too_deep() -> LimitError:
    return LimitError(f"the JSON is nested over {MAX_NESTING} deep. Give the part that matters.")


def is_json(text: str) -> bool:
    if not re.match(r'[\s\ufeff]*+(?:\{\s*+"|\[\s*+["{\[])', text):
        return False
    try:
        _check(text)
    except InputError:
        return False
    return True


def _scalar(token: re.Match[str]) -> Prose:
    text, (at, end) = token.string, token.span()
    if text[at] != '"':
        return Prose(token[0], at)
    prose, at = Prose(), at + 1
    for escape in _ESCAPE.finditer(text, at, end - 1):
        prose.add(text[at : escape.start()], at)
        spelled = json.loads(f'"{escape[0]}"').encode(errors="replace").decode()
        prose.add(spelled, *escape.span())
        at = escape.end()
    prose.add(text[at : end - 1], at)
    return prose


def _parse(text: str) -> _Node:
    """The tree of a text that `_check` has passed, which the json module can't give offsets of."""
    stack = [_Node("", 0, len(text))]
    key: re.Match[str] | None = None
    for token in _TOKEN.finditer(text):
        if token[0] in "]}":
            stack.pop().end = token.end()
        elif stack[-1].is_object and key is None:
            key = token
        else:
            node = _Node(_key_words(_scalar(key).text) if key else "", (key or token).start(), 0)
            stack[-1].children.append(node)
            key, node.end, node.is_object = None, token.end(), token[0] == "{"
            if token[0] not in "[{":
                node.prose = _scalar(token)
            elif len(stack) > MAX_NESTING:
                raise _too_deep()
            else:
                stack.append(node)
    return stack[0]


def _key_words(key: str) -> str:
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|_", " ", key).strip()


def _short(node: _Node) -> str | None:
    """The value in a few words, if it is one phrase or a list of them."""
    if node.prose is not None:
        text = node.prose.text
        return text if len(text) < _LONGEST_ROW and len(sentence_spans(text)) < 2 else None
    if node.is_object or node.end - node.start > _LONGEST_ROW:
        return None
    parts = [_short(child) if child.prose is not None else None for child in node.children]
    if any(part is None or part.endswith(".") for part in parts):
        return None
    return ", ".join(filter(None, parts)) or "none"


def _blocks(node: _Node, context: tuple[str, ...], listed: bool) -> Iterator[Block]:
    short = _short(node)
    if short is not None and (node.key or node.prose is None):
        if short:
            yield Block(node.start, node.end, row_reading([node.key], [short]), context, "value")
        return
    context = (*context, node.key) if node.key else context
    if (prose := node.prose) is not None:
        if prose:
            yield Block(prose.starts[0], prose.ends[-1], prose.text, context, "value", prose=prose)
        return
    cells = [_short(child) for child in node.children] if node.is_object else []
    if listed and cells and None not in cells and sum(len(c or "") for c in cells) < _LONGEST_ROW:
        keys = [child.key for child in node.children]
        if reading := row_reading(keys, [cell or "" for cell in cells]):
            yield Block(node.start, node.end, reading, context, "row")
        return
    named = {child.key.lower(): cell for child, cell in zip(node.children, cells, strict=False)}
    name = next(filter(None, map(named.get, _NAMING_KEYS)), None)
    for child in node.children:
        inner = (*context, name) if name and _short(child) != name else context
        yield from _blocks(child, inner, not node.is_object)


def read_json(text: str) -> list[Block]:
    _check(text)
    values = _parse(text).children
    return [block for value in values for block in _blocks(value, (), len(values) > 1)]
