"""The graph against torch, and int8 against float32."""

import json
import shutil

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from entailkit._io.store import write_folder
from entailkit.encoder import checkpoint, load_encoder, prepare_encoder, session
from entailkit.encoder.cache import ENCODERS

WIDE = {"hidden_size": 400, "intermediate_size": 320}
PROSE = [
    ("The council approved the budget on Monday.", "The budget was passed.", 0),
    ("Zoë’s café closed in 2019 — it never reopened.", "Zoë's café is still open.", 1),
    ("She bought a bicycle.", "She bought a red bicycle for her brother.", 2),
]


def torch_logits(model, inputs, columns):
    import torch

    with torch.inference_mode():
        rows = [model(**{k: torch.tensor([v]) for k, v in row.items()}).logits for row in inputs]
    logits = torch.cat(rows).numpy()[:, columns]
    return logits - logits.mean(axis=1, keepdims=True)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"dtype": np.float16, "pos_att_type": "p2c|c2p"},
        {"dtype": ml_dtypes.bfloat16, "num_hidden_layers": 1},
        {"position_buckets": -1, "norm_rel_ebd": "none"},
        {"max_relative_positions": 24, "max_position_embeddings": 600},
    ],
    ids=str,
)
def test_float32_graph_matches_torch(transformers, cache, tiny_model, toy_texts, changes):
    folder = tiny_model(**changes)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).float().eval()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    inputs = [{"input_ids": tokenizer.encode(*pair).ids} for pair in toy_texts]
    expected = torch_logits(model, inputs, [1, 2, 0])
    assert expected.std(axis=0).min() > 0.02
    assert load_encoder(folder, int8=False).logits(toy_texts) == pytest.approx(expected, abs=1e-4)


def test_small_encoder_in_float32_matches_torch(transformers):
    name, revision, *_ = ENCODERS["small"]
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name, revision=revision)
    pairs = [row[:2] for row in PROSE]
    encoder, model = load_encoder("small", int8=False), model.eval()
    expected = torch_logits(model, [tokenizer(*pair) for pair in pairs], [1, 0, 2])
    assert encoder.logits(pairs) == pytest.approx(expected, abs=1e-3)
    # Far positions share buckets. Given straight to the graph, as this would be read in windows.
    long = tokenizer(" ".join([premise for premise, _ in pairs] * 9), "The café is shut.")
    logits = encoder._network(np.array([long["input_ids"]]), None)
    assert logits - logits.mean() == pytest.approx(torch_logits(model, [long], [0, 1, 2]), abs=1e-3)


def test_a_delta_is_added_to_the_matrices_that_it_names(tiny_model, tmp_path, monkeypatch):
    folder, normal = tiny_model(), np.random.default_rng(1).normal
    plain = checkpoint.Weights(folder)
    names = [f"deberta.encoder.layer.1.{part}.dense.weight" for part in ("intermediate", "output")]
    ups = [normal(size=(plain[name].shape[0], 2)) for name in names]
    downs = [normal(size=(2, plain[name].shape[1])) for name in names]
    arrays = {"up": np.vstack(ups), "down": np.hstack(downs)}
    documents = {"shapes": {name: plain[name].shape for name in names}}
    write_folder(tmp_path / "change", checkpoint.DELTA_KIND, 1, {}, arrays, documents)
    monkeypatch.setattr(checkpoint, "DATA_FOLDER", tmp_path)
    changed = checkpoint.Weights(folder, "change")
    for name, up, down in zip(names, ups, downs, strict=True):
        assert changed[name] == pytest.approx(plain[name] + up @ down, abs=1e-5)
    assert (changed["classifier.weight"] == plain["classifier.weight"]).all()


@pytest.mark.parametrize("name", ENCODERS)
def test_named_encoders_give_labels_in_one_order(name):
    logits = load_encoder(name).logits([row[:2] for row in PROSE])
    assert logits.argmax(axis=1).tolist() == [row[2] for row in PROSE]
    is_as_published = load_encoder(ENCODERS[name].name) is load_encoder(name)
    assert is_as_published == (name != "tuned")


@pytest.mark.parametrize("changes", [{}, WIDE], ids=["narrow", "wide"])
def test_int8_is_near_float32(cache, tiny_model, toy_texts, changes):
    folder = tiny_model(**changes)
    exact = load_encoder(folder, int8=False).logits(toy_texts)
    error = np.abs(load_encoder(folder).logits(toy_texts) - exact).mean()
    assert 0 < error < 0.1 * exact.std(axis=0).mean()


@pytest.mark.parametrize("changes", [{}, WIDE], ids=["narrow", "wide"])
def test_a_row_depends_on_its_pair_alone(cache, tiny_model, toy_texts, changes, monkeypatch):
    encoder = load_encoder(tiny_model(**changes))
    alone = np.vstack([encoder.logits([pair]) for pair in toy_texts])
    for jobs in "13":
        monkeypatch.setenv("ENTAILKIT_JOBS", jobs)
        assert np.array_equal(encoder.logits(toy_texts[::-1] * 2), np.vstack([alone[::-1]] * 2))


def test_the_graph_for_cpus_that_saturate_gives_the_same_sums(cache, tiny_model, monkeypatch):
    folder = prepare_encoder(tiny_model())
    pieces = np.random.default_rng(0).integers(0, 50, (3, 20))
    native = session.Session(folder)(pieces, pieces)
    monkeypatch.setattr(session, "saturates", lambda _: True)
    (folder / session.GRAPH).unlink()
    assert session.Session(folder)(pieces, pieces) == pytest.approx(native, abs=1e-5)


def test_two_labels_never_give_contradiction(cache, tiny_model, toy_texts):
    encoder = load_encoder(tiny_model(labels=("not_entailment", "entailment")))
    swapped = load_encoder(tiny_model(labels=("entailment", "non-entailment")))
    logits = encoder.logits(toy_texts)
    assert encoder.labels == ("entailment", "neutral")
    assert (logits.argmin(axis=1) == 1).all()
    assert logits[:, ::-1] == pytest.approx(swapped.logits(toy_texts))


def test_weights_in_shards(cache, tiny_model, toy_texts):
    folder = tiny_model()
    weights = load_file(folder / "model.safetensors")
    (folder / "model.safetensors").unlink()
    shards = {name: f"model-{number % 2}.safetensors" for number, name in enumerate(weights)}
    for shard in set(shards.values()):
        save_file(
            {name: weights[name] for name in weights if shards[name] == shard}, folder / shard
        )
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    expected = load_encoder(tiny_model()).logits(toy_texts)
    assert np.array_equal(load_encoder(folder).logits(toy_texts), expected)


def test_another_architecture_runs_under_torch(transformers, cache, tmp_path, toy_texts):
    folder = tmp_path / "bert"
    words = sorted({word for pair in toy_texts for text in pair for word in text.split()})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    tokenizer = transformers.BertTokenizer(vocab={word: n for n, word in enumerate(vocabulary)})
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        intermediate_size=16,
        num_attention_heads=2,
        num_hidden_layers=1,
        initializer_range=0.5,
        id2label={0: "contradiction", 1: "neutral", 2: "entailment"},
    )
    transformers.set_seed(0)
    model = transformers.BertForSequenceClassification(config).eval()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    expected = torch_logits(model, [tokenizer(*pair) for pair in toy_texts], [2, 0, 1])
    encoder = load_encoder(folder)
    shutil.rmtree(folder)
    assert encoder.logits(toy_texts) == pytest.approx(expected, abs=2e-3)
