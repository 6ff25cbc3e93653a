"""The classifier for where WordNet is silent: the shipped one, or one made for a space."""

from __future__ import annotations

import hashlib
from contextlib import suppress

from entailkit._io.files import DATA_FOLDER, cache_folder
from entailkit._runtime.once import once
from entailkit._runtime.progress import log
from entailkit._version import __version__
from entailkit.errors import InputError, StoreError
from entailkit.recognizers.lexical.model import LexicalModel
from entailkit.space import Space
from entailkit.space.space import SHIPPED

WORDS = DATA_FOLDER / "words"


# Every model of a process shares these, and a model's prover shares them with its word level.
shipped_space = once(Space.load)


@once
def _shipped_classifier() -> LexicalModel:
    return LexicalModel.from_folder(WORDS, shipped_space())


def word_classifier(space: Space) -> LexicalModel | None:
    """A user's space gets its own, trained once and cached. None if it has too few nouns."""
    if space.path == SHIPPED.resolve():
        return _shipped_classifier()
    digest = hashlib.sha256("\n".join([__version__, *space.rows]).encode())
    digest.update(space.vectors(space.rows[:100]).tobytes())
    cached = cache_folder() / "words" / digest.hexdigest()[:16]
    with suppress(StoreError):
        return LexicalModel.from_folder(cached, space)
    from entailkit.recognizers.lexical.train_classifier import train_word_classifier

    log.info("Training a word classifier for this space.")
    try:
        model = train_word_classifier(space)
    except InputError as error:
        log.warning("Vectors will not be used: %s", error)
        return None
    if space.path:
        with suppress(StoreError):  # A cache that cannot be written only costs time.
            model.save(cached)
    return model
