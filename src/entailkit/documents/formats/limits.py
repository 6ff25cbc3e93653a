"""How large a document may be."""

from __future__ import annotations

import io
import zipfile

from entailkit.errors import InputError, LimitError

MAX_FILE_BYTES = 100_000_000
MAX_CHARACTERS = 5_000_000
MAX_PAGES = 2_000
MAX_FILES = 10_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_XML_BYTES = 60_000_000
SPLIT_IT = "Split it, or give the part that matters."


def check_length(characters: int, name: str) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"the text is over {MAX_CHARACTERS:,} characters. {SPLIT_IT}", name)


def check_unpacked(content: bytes, name: str) -> None:
    """Refuse an Office file by the sizes that it declares, past which zipfile never reads."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("the file is damaged or cut short. Save it again.", name) from None
    parts = [member for member in members if member.filename.endswith((".xml", ".rels"))]
    for counted, limit in (members, MAX_UNPACKED_BYTES), (parts, MAX_XML_BYTES):
        if sum(member.file_size for member in counted) > limit:
            raise LimitError(f"the file unpacks to over {limit // 10**6} MB. {SPLIT_IT}", name)
