from types import SimpleNamespace

import numpy as np

from entailkit.encoder import threads
from entailkit.encoder.checkpoint import LABELS
from entailkit.encoder.scoring import Encoder
from entailkit.encoder.vocabulary import whole_pieces


def test_later_calls_fill_a_waiting_batch_and_cancelled_rows_leave_it(tiny_model, monkeypatch):
    tasks, sizes = [], []
    monkeypatch.setattr(threads, "start", lambda task, abandon: tasks.append(task))

    def network(pieces, segments):
        sizes.append(len(pieces))
        return pieces[:, [1, 0, 0]].astype(float)

    network.batch_pieces = 15  # Three rows of five pieces.
    columns = {label: number for number, label in enumerate(LABELS)}
    encoder = Encoder(
        "toy", network, whole_pieces(tiny_model()), columns, 64, SimpleNamespace(whole=64)
    )
    words = ["dog", "cat", "man", "woman", "park"]
    futures = [encoder.submit([(word, "a")])[0] for word in words]
    futures.pop(1).cancel()
    for task in tasks:
        task()
    assert sizes == [3, 1]
    assert (np.diff([future.result(0)[0] for future in futures]) > 0).all()
