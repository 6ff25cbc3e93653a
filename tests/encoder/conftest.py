import importlib.util
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WORDS = "a the dog cat man woman runs sleeps eats not in park no every old red"
NAMES = ("neutral", "ENTAILMENT", "contradiction")


def _tokenizer():
    special = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
    vocabulary = [(name, 0.0) for name in special] + [(f"▁{w}", -3.0) for w in WORDS.split()]
    vocabulary += [(letter, -6.0) for letter in "▁.[]SEPTabcdefghijklmnopqrstuvwxyz"]
    tokenizer = Tokenizer(models.Unigram(vocabulary, 3))
    tokenizer.add_special_tokens(special)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1",
        special_tokens=[("[CLS]", 1), ("[SEP]", 2)],
    )
    return tokenizer


def _weights(config):
    width, wide = config["hidden_size"], config["intermediate_size"]
    reach = max(config["position_buckets"], 0) or config["max_position_embeddings"]
    shapes = {"pooler.dense": (width, width), "classifier": (len(config["id2label"]), width)}
    shapes |= {f"deberta.{part}.LayerNorm": (width,) for part in ("embeddings", "encoder")}
    for number in range(config["num_hidden_layers"]):
        layer = {f"attention.self.{p}_proj": (width, width) for p in ("query", "key", "value")}
        layer |= {"attention.output.dense": (width, width), "attention.output.LayerNorm": (width,)}
        layer |= {"intermediate.dense": (wide, width), "output.dense": (width, wide)}
        layer |= {"output.LayerNorm": (width,)}
        shapes |= {f"deberta.encoder.layer.{number}.{name}": s for name, s in layer.items()}
    normal = np.random.default_rng(0).normal
    weights = {
        "deberta.embeddings.word_embeddings.weight": normal(size=(config["vocab_size"], width)),
        "deberta.encoder.rel_embeddings.weight": normal(size=(2 * reach, width)),
    }
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = normal(len(shape) == 1, shape[-1] ** -0.5, shape)
        weights[f"{name}.bias"] = normal(0, 0.1, shape[0])
    return weights


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Make the folder of a small DeBERTa-v3 with random weights."""

    def make(labels=NAMES, dtype=np.float32, **changes):
        folder = tmp_path_factory.mktemp("model")
        config = {
            "model_type": "deberta-v2",
            "id2label": dict(enumerate(labels)),
            "vocab_size": 64,
            "hidden_size": 32,
            "intermediate_size": 64,
            "num_attention_heads": 2,
            "num_hidden_layers": 2,
            "max_position_embeddings": 64,
            "position_buckets": 16,
            "relative_attention": True,
            "share_att_key": True,
            "pos_att_type": ["p2c", "c2p"],
            "norm_rel_ebd": "layer_norm",
            "position_biased_input": False,
        } | changes
        config["pooler_hidden_size"] = config["hidden_size"]
        (folder / "config.json").write_text(json.dumps(config))
        weights = {name: value.astype(dtype) for name, value in _weights(config).items()}
        save_file(weights, folder / "model.safetensors")
        _tokenizer().save(str(folder / "tokenizer.json"))
        return folder

    return make


@pytest.fixture(scope="session")
def toy_texts():
    """Pairs in the tiny model's words, of 2 to 60 pieces, many with the same length."""
    random = np.random.default_rng(1)
    sizes = [(1, 1), (40, 20), (33, 2), *random.integers(2, 7, (40, 2))]
    return [tuple(" ".join(random.choice(WORDS.split(), n)) for n in pair) for pair in sizes]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache for entailkit, and another for the hub's client."""
    from huggingface_hub import constants  # Before the variables change, as it keeps them.

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("ENTAILKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def transformers():
    if not importlib.util.find_spec("torch"):
        pytest.skip("compares with torch: install the extra neural")
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # On a busy machine its threads mostly wait for each other.
    yield pytest.importorskip("transformers")
    torch.set_num_threads(threads)


class _HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.requests.append((self.command, self.path))
        file = hub.folder / self.path.rpartition("/")[2]
        if hub.stall_on == (self.command, file.name):
            hub.stalled.set()
            hub.resume.wait(60)
            return
        known = self.path.startswith("/maker/") and file.is_file()
        content = file.read_bytes() if known else b""
        self.send_response(hub.status or (200 if known else 404))
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", f'"{len(content)}"')
        self.send_header("Content-Length", str(len(content)))
        if not known and self.path.startswith("/maker/"):
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(cache, tiny_model, monkeypatch):
    """A hub on the loopback interface, on which every name under `maker/` is the tiny model."""
    from huggingface_hub import constants, hf_hub_url

    server = ThreadingHTTPServer(("127.0.0.1", 0), _HubHandler)
    server.folder, server.requests, server.status, server.stall_on = tiny_model(), [], None, None
    server.stalled, server.resume = threading.Event(), threading.Event()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_ENDPOINT", address)
    monkeypatch.setenv("HF_HOME", str(cache.parent / "home"))
    monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    # The client has read its variables already.
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    assert hf_hub_url("maker/tiny", "config.json", endpoint=address).startswith(address)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.resume.set()
    server.shutdown()
    server.server_close()
