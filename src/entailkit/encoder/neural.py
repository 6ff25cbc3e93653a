"""Cross-encoders other than DeBERTa-v3, under torch. Needs the extra `neural`."""

from __future__ import annotations

import importlib.util
import threading
from pathlib import Path
from typing import Any

import numpy as np

from entailkit.errors import missing_extra


def require_torch(name: str) -> None:
    if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
        raise missing_extra(f"the encoder {name!r} is not a DeBERTa-v3, so it", "neural")


class TorchNetwork:
    batch_pieces = 1  # One row a call, since batch mates would move its last digits.

    def __init__(self, folder: Path) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        # A stored model names its encoder, and loading one must never run code.
        options: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
        had_bars = logging.is_progress_bar_enabled()
        logging.disable_progress_bar()
        try:
            wrapper = AutoTokenizer.from_pretrained(folder, **options)
            model, report = AutoModelForSequenceClassification.from_pretrained(
                folder, use_safetensors=True, output_loading_info=True, **options
            )
        finally:
            if had_bars:
                logging.enable_progress_bar()
        if report["missing_keys"]:  # transformers would fill them with random numbers.
            raise KeyError(min(report["missing_keys"]))
        self._model = model.float().eval()
        self.tokenizer = wrapper.backend_tokenizer
        self._has_segments = getattr(model.config, "type_vocab_size", 0) > 1
        self._lock = threading.Lock()  # torch spreads each call over the cores itself.

    def __call__(self, pieces: np.ndarray, segments: np.ndarray) -> np.ndarray:
        import torch

        inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces)}
        if self._has_segments:
            inputs["token_type_ids"] = segments
        with self._lock, torch.inference_mode():
            output = self._model(**{key: torch.from_numpy(value) for key, value in inputs.items()})
        # The number of torch's threads moves the last digits.
        return output.logits.numpy().round(3)
