"""Raw English or Penn brackets in, `Text` out."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from entailkit.errors import SetupError
from entailkit.syntax.penn import looks_like_brackets, parse_brackets
from entailkit.syntax.pipeline import load_pipeline, locate_pipeline
from entailkit.syntax.spelling import plain_text, usual_case
from entailkit.syntax.tokens import Text, Token
from entailkit.syntax.trees import Tree

_BATCH = 256
_REMEMBERED_TOKENS = 150_000
# These look at one word with its tag and dependency, so each such triple is asked about once.
_WORD_LEVEL_COMPONENTS = ("attribute_ruler", "lemmatizer")
_PENN_WORDS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
# The lemmatiser leaves some contractions as they were typed.
_CONTRACTIONS = {"nt": "not", "n't": "not", "ca": "can", "wo": "will", "sha": "shall"}


def source_of(text: str, role: str = "text") -> str | Tree:
    """Check a text, and reduce it to what the parser reads: a plain spelling, or a tree."""
    if isinstance(text, str) and looks_like_brackets(text):
        tree = parse_brackets(text)
        plain_text(" ".join(leaf.label for leaf in tree.leaves()), role)
        return tree
    return plain_text(text, role)


class Parser:
    """Parses with a spaCy pipeline, given by name or folder, and remembers recent texts."""

    def __init__(self, pipeline: str | None = None) -> None:
        self.pipeline = pipeline
        self.nlp = load_pipeline(pipeline)
        if not {"tagger", "parser"} <= set(self.nlp.pipe_names):
            raise SetupError(
                f"the pipeline {pipeline!r} has no tagger and parser. Use one like en_core_web_md."
            )
        self._use_numpy_blas()
        self._late = [name for name in self.nlp.pipe_names if name in _WORD_LEVEL_COMPONENTS]
        self._analyses: dict[tuple[int, int, int], tuple[str, str, str, str, str]] = {}
        self._recent: OrderedDict[str | Tree, Text] = OrderedDict()
        self._recent_tokens = 0

    def parse(self, text: str) -> Text:
        return self.parse_all([text])[0]

    def parse_all(self, texts: Iterable[str]) -> list[Text]:
        """Parse in batches, each distinct text once."""
        return self.parse_sources([source_of(text) for text in texts])

    def parse_sources(self, sources: Sequence[str | Tree]) -> list[Text]:
        new = [source for source in dict.fromkeys(sources) if source not in self._recent]
        docs = list(self.nlp.pipe(map(self._doc, new), batch_size=_BATCH, disable=self._late))
        rows = [doc.to_array(["ORTH", "TAG", "DEP", "HEAD"]) for doc in docs]
        keys = [list(map(tuple, row[:, :3].tolist())) for row in rows]
        self._analyse({key for doc_keys in keys for key in doc_keys})
        for source, row, doc_keys in zip(new, rows, keys, strict=True):
            offsets = row[:, 3].astype("int64").tolist()
            tokens = [
                Token(position, *self._analyses[key], position + offsets[position])
                for position, key in enumerate(doc_keys)
            ]
            self._recent[source] = Text(tokens, source if isinstance(source, Tree) else None)
            self._recent_tokens += len(tokens)
        texts = [self._recent[source] for source in sources]
        while self._recent_tokens > _REMEMBERED_TOKENS:
            self._recent_tokens -= len(self._recent.popitem(last=False)[1])
        return texts

    def forget(self) -> None:
        self._recent.clear()
        self._analyses.clear()
        self._recent_tokens = 0

    def _use_numpy_blas(self) -> None:
        # At these sizes NumPy's BLAS is half as fast again as thinc's own.
        from thinc.api import NumpyOps

        ops = NumpyOps(use_blis=False)
        for _, component in self.nlp.pipeline:
            if hasattr(getattr(component, "model", None), "walk"):
                for layer in component.model.walk():
                    if isinstance(layer.ops, NumpyOps):
                        layer.ops = ops

    def _doc(self, source: str | Tree) -> Any:
        from spacy.tokens import Doc

        if isinstance(source, str):
            return self.nlp.make_doc(usual_case(source))
        words = [_PENN_WORDS.get(leaf.label, leaf.label) for leaf in source.leaves()]
        tags = [node.label for node in source.nodes() if node.is_preterminal]
        # The tagger leaves given tags alone, and the user's are the ones to trust.
        usable = len(tags) == len(words) and set(tags) <= set(self.nlp.get_pipe("tagger").labels)
        return Doc(self.nlp.vocab, words=words, tags=tags if usable else None)

    def _analyse(self, keys: set[tuple[int, int, int]]) -> None:
        from spacy.tokens import Doc

        if len(self._analyses) > _REMEMBERED_TOKENS:
            self._analyses.clear()
        new = list(keys - self._analyses.keys())
        if not new:
            return
        strings = self.nlp.vocab.strings
        # A full stop after each word keeps its neighbours from mattering.
        rows = [row for key in new for row in ([strings[k] for k in key], [".", ".", "punct"])]
        words, tags, deps = map(list, zip(*rows, strict=True))
        doc = Doc(self.nlp.vocab, words=words, tags=tags, deps=deps, heads=list(range(len(rows))))
        for name in self._late:
            doc = self.nlp.get_pipe(name)(doc)
        for key, token, (word, tag, dep) in zip(new, list(doc)[::2], rows[::2], strict=True):
            lemma = (token.lemma_ or word).lower()
            if tag in ("RB", "MD"):
                lemma = _CONTRACTIONS.get(lemma, lemma)
            self._analyses[key] = (word, lemma, token.pos_, tag, dep)


def shared_parser(pipeline: str | None = None) -> Parser:
    """The process's one parser for a pipeline."""
    return _parser_at(locate_pipeline(pipeline))


_parser_at = cache(Parser)
