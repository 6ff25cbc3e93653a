"""Long premises, limits, futures, threads and workers."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.encoder import load_encoder, windows
from entailkit.errors import LimitError

FILLER = [
    "The harbour froze in January, and the ferries stayed in port.",
    "Barley is sown in spring on the northern farms.",
    "A cello has four strings, tuned in fifths.",
    "The library lends maps as well as books.",
    "Granite weathers more slowly than limestone does.",
    "Most owls hunt at night, by ear.",
    "The recipe calls for two eggs and a cup of flour.",
]
FACT = "Marta sold her bakery to a neighbour."


def filler(count):
    return [FILLER[number % len(FILLER)] for number in range(count)]


@pytest.fixture
def encoder(cache, tiny_model):
    return load_encoder(tiny_model())


@given(st.integers(1, 300), st.sets(st.integers(0, 300)), st.integers(1, 64))
def test_windows_cover_every_piece_at_a_bounded_cost(count, starts, size):
    spans = windows.spans(count, sorted(starts), size)
    assert {place for span in spans for place in range(*span)} == set(range(count))
    assert max(end - first for first, end in spans) <= size
    assert sum(end - first for first, end in spans) <= 4 * count


def test_windows_open_where_sentences_and_lines_do():
    text = "It is e.g. red. “Go.” Then\nwrapped\n- item"
    offsets = [(place, place + 1) for place in range(len(text))]
    starts = windows.sentence_starts(text, offsets)
    assert [text[start:].split()[0] for start in starts] == ["“Go.”", "Then", "-"]


def test_more_windows_of_a_kind_change_nothing():
    logits = np.array([[1.0, -2.0, 1.0], [-1.0, -1.0, 2.0]])
    once = windows.pooled(logits, np.full(2, 1 / 2))
    assert windows.pooled(np.tile(logits, (50, 1)), np.full(100, 1 / 100)) == pytest.approx(once)


@pytest.mark.parametrize("place", [0, 37, 70])
def test_evidence_counts_wherever_it_stands(place):
    sentences = filler(70)
    sentences.insert(place, FACT)
    claims = ["Marta sold a bakery.", "Marta has never sold her bakery."]
    logits = load_encoder("small").logits([(" ".join(sentences), claim) for claim in claims])
    assert logits.argmax(axis=1).tolist() == [0, 1]


def test_length_alone_does_not_lead_to_entailment():
    claim = "Marta sold her bakery for a good price."
    pairs = [(" ".join([FACT, *filler(count)]), claim) for count in (20, 60, 120)]
    logits = load_encoder("small").logits(pairs)
    assert logits.argmax(axis=1).tolist() == [2, 2, 2]
    odds = logits[:, 0] - logits[:, 2]
    assert odds[2] <= odds[1] + 0.5


def test_the_end_of_a_premise_past_the_limit_is_read(encoder):
    pairs = [("the dog runs " * 100 + last, "a cat sleeps") for last in ("cat", "man")]
    first, second = encoder.logits(pairs)
    assert encoder.limit == 64
    assert not np.array_equal(first, second)


def test_a_pair_past_a_limit_fails_alone(encoder):
    pairs = [("dog " * 40, "cat " * 33), ("a dog", "cat " * 50), ("a" * 1_000_000, "b")]
    too_long, fitting, huge = encoder.submit(pairs)
    assert fitting.result().shape == (3,)
    with pytest.raises(LimitError, match="1,000,001 characters"):
        huge.result()
    assert "hypothesis has 34 word pieces" in str(too_long.exception())
    with pytest.raises(LimitError):
        encoder.logits(pairs)


def test_no_pairs_and_empty_texts(encoder):
    assert encoder.logits([]).shape == (0, 3)
    assert np.isfinite(encoder.logits([("", ""), (" ", "a"), ("dog " * 200, "")])).all()


def test_a_cancelled_pair_is_not_computed(encoder, monkeypatch):
    network, lengths, go = encoder._network, [], threading.Event()

    def gated(pieces, segments):
        go.wait(30)
        lengths.append(pieces.shape[1])
        return network(pieces, segments)

    gated.batch_pieces = 256
    monkeypatch.setattr(encoder, "_network", gated)
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")
    futures = encoder.submit([("a", "a"), ("a dog", "a"), ("a dog runs", "a")])
    assert futures[1].cancel()
    go.set()
    futures[2].result()
    assert lengths == [5, 7]


def test_threads_share_one_encoder(cache, tiny_model, toy_texts):
    folder = tiny_model()
    with ThreadPoolExecutor(4) as pool:
        encoders = list(pool.map(load_encoder, [folder] * 4))
        results = list(pool.map(lambda encoder: encoder.logits(toy_texts), encoders))
    assert len(set(map(id, encoders))) == 1
    assert all(np.array_equal(result, results[0]) for result in results)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_worker_forked_while_the_encoder_runs(encoder, toy_texts):
    expected = encoder.logits(toy_texts)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    encoder.submit([(p + " a" * n, h) for n in range(20) for p, h in toy_texts])
    context.Process(target=lambda: results.put(encoder.logits(toy_texts)), daemon=True).start()
    assert np.array_equal(results.get(timeout=60), expected)
