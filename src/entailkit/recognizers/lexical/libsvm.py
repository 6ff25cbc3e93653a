"""Instances in LIBSVM's text format, as the thesis fed them to `svm-train`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

from entailkit._io.files import StrPath, write_whole
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import Pair
from entailkit.recognizers.lexical.features import Featurizer
from entailkit.recognizers.lexical.instances import cover
from entailkit.space import Space


def write_libsvm(pairs: Iterable[Pair], path: StrPath | None, *, space: Space) -> dict[str, Any]:
    """Write a line for each covered pair, to a file or stdout, and return the coverage.

    The class is 1 for entailment and -1 otherwise. The features are both rows of UΣ, end to end.
    """
    instances = cover(pairs, space)
    if shortfall := instances.shortfall():
        log.warning("%s", shortfall)
    entails = instances.entails()
    matrix = Featurizer(space).build("raw", instances.terms).matrix
    # Nine digits give every 32-bit value back exactly.
    line = "%d " + " ".join(f"{column + 1}:%.9g" for column in range(matrix.shape[1])) + "\n"
    with nullcontext(sys.stdout) if str(path or "-") == "-" else write_whole(path or "") as stream:
        for positive, row in zip(entails, matrix, strict=True):
            stream.write(line % (1 if positive else -1, *row.tolist()))
    return instances.coverage()
