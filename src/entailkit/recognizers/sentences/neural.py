"""A Hugging Face NLI cross-encoder as a source of evidence. Needs the extra `neural`."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from entailkit._runtime.executors import batches
from entailkit._runtime.progress import progress
from entailkit.datasets.labels import standard_label
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT
from entailkit.errors import LimitError, SetupError, missing_extra
from entailkit.recognizers.sentences.base import softmax
from entailkit.syntax.tokens import Text

MEASURES = tuple(f"the cross-encoder's {label}" for label in LABELS)
_Pair: TypeAlias = tuple[Text | str, Text | str]
_BATCH, _BATCH_TOKENS = 32, 2048
_MAX_TOKENS = 512


def require_neural() -> None:
    if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
        raise missing_extra("the hybrid system", "neural")


def _written(text: Text | str) -> str:
    """The tokens as prose again, so that the verdict rests on the parser's one spelling."""
    if isinstance(text, str):
        return text
    joined = ("n't", "nt", "'s", "'re", "'ve", "'ll", "'d", "'m", ",", ".", ";", ":", "!", "?", "%")
    pieces = [t.word if t.word.lower() in joined else " " + t.word for t in text.tokens]
    return "".join(pieces).strip().replace(" - ", "-").replace("$ ", "$")


class CrossEncoder:
    def __init__(self, name: str) -> None:
        require_neural()
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            # A stored model names its encoder, and loading one must never run code.
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False
            )
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(
                name, trust_remote_code=False, use_safetensors=True
            ).eval()
        except (OSError, ValueError) as error:
            raise SetupError(
                f"the cross-encoder {name!r} cannot be loaded ({str(error).splitlines()[0]}). "
                "Check the network, and that it is a Hugging Face name or a folder, with "
                "safetensors weights."
            ) from None
        names = [standard_label(label) for _, label in sorted(self._model.config.id2label.items())]
        if ENTAILMENT not in names or not set(names) <= {*LABELS, NOT_ENTAILMENT}:
            raise SetupError(
                f"{name!r} has the labels {', '.join(names)}. Use a cross-encoder whose config "
                "names entailment, contradiction and neutral."
            )
        self._columns = [
            names.index(n) if n in names else 1 - names.index(ENTAILMENT) for n in LABELS
        ]
        self._limit = min(self._tokenizer.model_max_length, _MAX_TOKENS)

    def measures(self, pairs: Sequence[_Pair]) -> list[dict[str, float]]:
        """Centred logits. A long premise is read in windows, and the least neutral one counts."""
        import torch

        windows = [(number, w) for number, pair in enumerate(pairs) for w in self._windows(pair)]
        windows.sort(key=lambda entry: len(entry[1]["input_ids"]))
        groups = [
            group
            for run in batches(windows, _BATCH)
            for group in batches(run, max(1, _BATCH_TOKENS // len(run[-1][1]["input_ids"])))
        ]
        best = np.zeros((len(pairs), len(LABELS)))
        least_neutral = np.full(len(pairs), np.inf)
        with torch.inference_mode():
            for group in progress(groups, "Cross-encoder", len(groups), "batches"):
                inputs = self._tokenizer.pad([window for _, window in group], return_tensors="pt")
                scores = self._model(**inputs).logits.float().numpy()[:, self._columns]
                for (number, _), logits in zip(group, scores, strict=True):
                    if (neutral := softmax(logits)[-1]) < least_neutral[number]:
                        least_neutral[number], best[number] = neutral, logits - logits.mean()
        # Rounded, because padding moves the last digits with the batch.
        return [dict(zip(MEASURES, row, strict=True)) for row in best.round(3).tolist()]

    def _windows(self, pair: _Pair) -> list[dict[str, list[int]]]:
        premise, hypothesis = map(_written, pair)
        whole = self._tokenizer(premise, hypothesis)
        if len(whole["input_ids"]) <= self._limit:
            return [dict(whole)]
        if len(self._tokenizer(hypothesis)["input_ids"]) > self._limit // 2:
            raise LimitError(
                f"the hypothesis is over the {self._limit // 2} word pieces that the cross-encoder "
                "can read beside this premise. Split it."
            )
        cut = self._tokenizer(
            premise,
            hypothesis,
            truncation="only_first",
            max_length=self._limit,
            stride=self._limit // 8,
            return_overflowing_tokens=True,
        )
        return [{key: cut[key][n] for key in whole} for n in range(len(cut["input_ids"]))]


cross_encoder = cache(CrossEncoder)
