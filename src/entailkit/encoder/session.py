"""Running a converted graph on onnxruntime."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._runtime.once import once

GRAPH, UNSIGNED_GRAPH, PROBE = "graph.onnx", "graph-unsigned.onnx", "probe.onnx"
_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"


@once
def _runtime() -> Any:
    """onnxruntime, without the telemetry that it sends by default. It decides as it is imported."""
    unset = _NO_TELEMETRY not in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    try:
        import onnxruntime
    finally:
        if unset:
            del os.environ[_NO_TELEMETRY]
    return onnxruntime


def _open(path: Path, fold_constants: bool = False) -> Any:
    onnxruntime = _runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Batches are spread over the cores instead.
    options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
    options.log_severity_level = 4
    levels = onnxruntime.GraphOptimizationLevel
    # The graph is written as it should run, so optimising it would only slow the start.
    options.graph_optimization_level = (
        levels.ORT_ENABLE_BASIC if fold_constants else levels.ORT_DISABLE_ALL
    )
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def saturates(folder: Path) -> bool:
    """Whether this CPU clips sums of uint8 × int8 products, as x86 does without VNNI."""
    (sums,) = _open(folder / PROBE).run(None, {"levels": np.full((16, 64), 255, np.uint8)})
    return bool((sums != 64 * 255 * 127).any())


class Session:
    """Logits for a batch of rows of one length. Any thread may call it."""

    batch_pieces = 256  # Enough to pay for reading the weights, and few enough to stay in cache.

    def __init__(self, folder: Path) -> None:
        self._unsigned = saturates(folder)
        self._path = folder / (UNSIGNED_GRAPH if self._unsigned else GRAPH)
        self._by_process = {os.getpid(): _open(self._path, self._unsigned)}

    def __call__(self, pieces: np.ndarray, segments: np.ndarray) -> np.ndarray:
        # A fork may have caught the parent's session with a lock held.
        if (process := os.getpid()) not in self._by_process:
            self._by_process[process] = _open(self._path, self._unsigned)
        return self._by_process[process].run(None, {"pieces": pieces})[0]
