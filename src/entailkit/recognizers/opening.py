"""From a model's folder to its recognizer. Each system's imports wait until it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from entailkit._io.store import Folder
from entailkit.errors import StoreError

if TYPE_CHECKING:
    from entailkit.recognizers.model import Source


def open_recognizer(folder: Folder, system: str, source: Source) -> Any:
    if system == "vectors":
        from entailkit.recognizers.lexical import LexicalModel

        return LexicalModel.from_folder(folder, source.space)
    if system in ("rules", "dst"):
        from entailkit.recognizers.sentences.tree_kernels import HalfRecognizer

        with folder.reading():
            return HalfRecognizer.from_folder(folder, source.parser)
    from entailkit.recognizers.sentences.aligned import AlignedRecognizer
    from entailkit.recognizers.sentences.joined import JoinedRecognizer, LogicRecognizer, Record
    from entailkit.recognizers.sentences.scorer import Scorer

    with folder.reading():
        labels = folder.info["labels"]
        if system == "aligned":
            return AlignedRecognizer(labels, Scorer.from_folder(folder), source.parser)
        if system == "logic":
            record = Record(labels, folder.document("record"))
            return LogicRecognizer(record, source.knowledge(), source.parser)
        if system in ("default", "hybrid"):
            return JoinedRecognizer(
                Record(labels, folder.document("record")),
                Scorer.from_folder(folder),
                source.knowledge(),
                folder.info["options"]["encoder"] if system == "hybrid" else None,
                source.parser,
            )
    raise StoreError(f"{folder.path}: this entailkit has no system {system!r}. Upgrade entailkit.")
