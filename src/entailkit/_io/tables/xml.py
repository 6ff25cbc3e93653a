"""XML whose root holds one element for each row, as in the PASCAL RTE sets."""

from __future__ import annotations

from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError

from entailkit._io.tables.records import Records
from entailkit.errors import InputError, LimitError

MAX_XML_DEPTH = 100


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def xml_records(source: str, stream: IO[Any]) -> Records:
    """A row's attributes and child elements are its cells. Rows are numbered from 1."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    path: list[Element] = []
    count = 0
    try:
        for event, element in iterparse(stream, events=("start", "end")):
            if event == "start":
                path.append(element)
                if len(path) > MAX_XML_DEPTH:
                    raise LimitError(
                        f"the XML nests over {MAX_XML_DEPTH} deep. Flatten it.", source
                    )
                continue
            path.pop()
            if len(path) == 1:
                count += 1
                cells = {_local(name): value for name, value in element.attrib.items()}
                cells |= {_local(child.tag): "".join(child.itertext()) for child in element}
                yield count, cells
                path[0].clear()
    except DefusedXmlException:
        raise LimitError(
            "the XML defines entities, which can expand without bound. Write them out.", source
        ) from None
    except ParseError as error:
        raise InputError(
            f"broken XML ({error}). Mend it there.", source, error.position[0]
        ) from None
