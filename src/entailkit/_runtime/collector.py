"""The garbage collector's settings for entailkit's own processes. A host's are left alone."""

from __future__ import annotations

import atexit
import gc

# Python's 700, 10, 10 walk all of spaCy's objects and every remembered parse again and again. The
# small second and third numbers keep old garbage, such as source indexes, from piling up.
_THRESHOLDS = 100_000, 2, 2


def collect_seldom() -> None:
    gc.set_threshold(*_THRESHOLDS)
    atexit.register(gc.freeze)  # Or the last collection walks every object once more.
