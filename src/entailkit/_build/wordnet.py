"""Build the compact index from WordNet's `dict` folder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from entailkit._io.files import StrPath, open_text
from entailkit._io.store import write_folder
from entailkit.lexicon.wordnet import KIND, VERSION

_FILE_NAMES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTERS = {
    "@": "hypernym",
    "@i": "hypernym",
    "!": "antonym",
    "&": "similar",
    "*": "entails",
    "+": "derived",
    "\\": "derived",
    "#p": "part_of",
}
_CLASS_OF_SENSE_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def _records(file: Path) -> Iterator[list[str]]:
    with open_text(file) as lines:
        # The licence at the top of each file is indented.
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _lemma(written: str) -> str:
    return written.partition("(")[0].lower().replace("_", " ")


def _information(
    classes: Sequence[str], hypernyms: Sequence[list[int]], counts: np.ndarray
) -> np.ndarray:
    """−log of the share of tags, add-one smoothed, that fall on a sense or below it."""
    below = np.zeros(len(classes))
    for sense, count in enumerate(counts + 1):
        reached = [sense]
        for lower in reached:
            reached += [above for above in hypernyms[lower] if above not in reached]
        below[reached] += count
    totals = {c: (counts + 1)[np.array(classes) == c].sum() for c in _FILE_NAMES}
    return np.log(np.array([totals[c] for c in classes]) / below).astype(np.float32)


def build_wordnet(dictionary: StrPath, output: StrPath) -> None:
    folder = Path(dictionary)
    synsets = [(c, r) for c, name in _FILE_NAMES.items() for r in _records(folder / f"data.{name}")]
    sense_at = {(c, record[0]): sense for sense, (c, record) in enumerate(synsets)}
    tagged = {
        (_CLASS_OF_SENSE_KEY[key.partition("%")[2][0]], _lemma(key.partition("%")[0]), int(rank)): n
        for key, rank, n in _records(folder / "cntlist.rev")
    }
    names = ["senses", "tag_counts", "words", *_POINTERS.values()]
    lists: dict[str, list[list[int]]] = {name: [] for name in names}
    entries: dict[tuple[str, str], int] = {}
    counts = np.zeros(len(synsets))
    for word_class, name in _FILE_NAMES.items():
        for record in _records(folder / f"index.{name}"):
            lemma = _lemma(record[0])
            senses = [sense_at[word_class, offset] for offset in record[-int(record[2]) :]]
            tags = [int(tagged.get((word_class, lemma, r + 1), 0)) for r in range(len(senses))]
            entries[word_class, lemma] = len(entries)
            lists["senses"].append(senses)
            lists["tag_counts"].append(tags)
            counts[senses] += tags
    for word_class, record in synsets:
        end = 4 + 2 * int(record[3], 16)
        lists["words"].append([entries[word_class, _lemma(word)] for word in record[4:end:2]])
        targets: dict[str, list[int]] = {name: [] for name in _POINTERS.values()}
        for start in range(end + 1, end + 1 + 4 * int(record[end]), 4):
            symbol, offset, target_class = record[start : start + 3]
            if symbol in _POINTERS:
                targets[_POINTERS[symbol]].append(sense_at[target_class.replace("s", "a"), offset])
        for name, found in targets.items():
            lists[name].append(list(dict.fromkeys(found)))

    arrays = {
        "information": _information([c for c, _ in synsets], lists["hypernym"], counts),
        "lexicographer_files": np.array([int(record[1]) for _, record in synsets], np.uint8),
    }
    for name, rows in lists.items():
        values = [value for row in rows for value in row]
        arrays[name] = np.array(values, np.uint16 if name == "tag_counts" else np.int32)
        if name != "tag_counts":
            arrays[f"{name}_lengths"] = np.array([len(row) for row in rows], np.uint8)
    exceptions: dict[str, dict[str, list[str]]] = {c: {} for c in _FILE_NAMES}
    for word_class, name in _FILE_NAMES.items():
        for form, *bases in _records(folder / f"{name}.exc"):
            exceptions[word_class].setdefault(_lemma(form), []).extend(map(_lemma, bases))
    with open_text(folder / "data.adv") as lines:
        licence = [line.strip().partition(" ")[2] for line in lines if line.startswith(" ")]
    documents = {
        "lemmas": {c: "|".join(lemma for k, lemma in entries if k == c) for c in _FILE_NAMES},
        "exceptions": exceptions,
    }
    write_folder(output, KIND, VERSION, {"licence": licence}, arrays, documents)
