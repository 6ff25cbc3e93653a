"""The timed jobs. `run.py` starts each in a process of its own: jobs.py DATA SCRATCH NAME.

A job prepares its input and returns the work to time and the number of items in it. What the
work returns, if it is an array, is summed so that a job can be checked against its peer.
"""

import gc
import json
import pickle
import shutil
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

import entailkit
from entailkit._runtime.collector import collect_seldom
from entailkit.encoder import load_encoder
from entailkit.encoder.cache import ENCODERS
from entailkit.syntax import Parser

DECAY = 0.4
SETS = {"sick": "sick/SICK_test_annotated.txt", "rte": "rte/rte2_test.xml"}
# These keep nothing from one pass to the next, so the best of some passes counts. The first is
# slow on a virtual machine, where memory that was never touched costs more than the work.
PASSES = {"gram": 5}


def sick_pairs(data, scratch):
    """All of SICK, parsed once for the whole run."""
    cache = scratch / "sick.pickle"
    if not cache.exists():
        files = [
            data / "sick" / f"SICK_{part}.txt" for part in ("train", "trial", "test_annotated")
        ]
        pairs = entailkit.read_labelled(*files).pairs
        texts = Parser().parse_all(text for p in pairs for text in (p.premise, p.hypothesis))
        cache.write_bytes(pickle.dumps(list(zip(texts[::2], texts[1::2], strict=True))))
    return pickle.loads(cache.read_bytes())


def sick_sentences(data, scratch):
    return list(dict.fromkeys(text for pair in sick_pairs(data, scratch) for text in pair))


def _loaded(name):
    model = entailkit.load_model(name)
    # The last two load the classifier for words that WordNet does not relate.
    model.check("A first call loads the parser", "It loads the model as well")
    model.check("A man is holding a spoon", "A man is holding a ladder")
    model.check("spoon", "ladder")
    return model


def predict(data, scratch, name, model="light"):
    pairs, model = read_set(data, name), _loaded(model)
    return lambda: sum(1 for _ in entailkit.predict(data / SETS[name], model=model)), len(pairs)


def read_set(data, name):
    return [(p.premise, p.hypothesis) for p in entailkit.read_pairs(data / SETS[name])]


def predict_long(data, scratch, copies):
    """RTE premises strung together, so many to a pair."""
    pairs, copies = read_set(data, "rte"), int(copies)
    joined = [
        (" ".join(premise for premise, _ in pairs[n : n + copies]), pairs[n][1])
        for n in range(0, len(pairs), copies)
    ]
    model = _loaded("light")
    return lambda: sum(1 for _ in entailkit.predict(joined, model=model)), len(joined)


def torch_folder():
    """The small encoder as published, in Hugging Face's cache."""
    from huggingface_hub import snapshot_download

    name, revision, *_ = ENCODERS["small"]
    return snapshot_download(name, revision=revision, allow_patterns=["*.json", "*.safetensors"])


def agreement(data, scratch, encoder, name, size):
    """For an evenly spaced sample, whether int8 and float32 give the same label."""
    pairs = evenly_spaced(read_set(data, name), int(size))
    exact = load_encoder(encoder, int8=False).logits(pairs).argmax(axis=1)
    int8 = load_encoder(encoder)
    return lambda: int8.logits(pairs).argmax(axis=1) == exact, len(pairs)


def evenly_spaced(items, size):
    size = min(size, len(items))
    return [items[number * len(items) // size] for number in range(size)]


def _kernel_input(data, scratch, name):
    from entailkit import kernels

    if name == "rules":
        return kernels.RuleKernel(DECAY), sick_pairs(data, scratch)[:5000]
    kind = kernels.SubsetTreeKernel if name == "subset" else kernels.SmoothedTreeKernel
    return kind(DECAY), sick_sentences(data, scratch)


def gram(data, scratch, name):
    kernel, items = _kernel_input(data, scratch, name)
    kernel(items[:3])
    encoded = kernel.encode(items)
    return lambda: kernel(encoded), len(items) * (len(items) + 1) // 2


def plain_gram(data, scratch, name):
    import plain_loops

    from entailkit.kernels.forest import plant
    from entailkit.lexicon.vectors import spacy_vectors, unit_vectors

    kernel, items = _kernel_input(data, scratch, name)

    def prepared(items):
        if name == "rules":
            variables = zip(*(kernel.variables(*pair) for pair in items), strict=True)
            sides = [
                plant(t, variables=v)
                for t, v in zip(zip(*items, strict=True), variables, strict=True)
            ]
            nodes = [plain_loops.by_production(side.nodes) for side in sides]
            return lambda: plain_loops.rule_gram(*nodes, DECAY)
        forest = plant(items)
        nodes, words = plain_loops.by_production(forest.nodes), np.empty((0, 0), np.float32)
        if name == "smoothed":
            words = unit_vectors(spacy_vectors(), forest.words)
        return lambda: plain_loops.subset_gram(nodes, DECAY, words @ words.T)

    prepared(items[:3])()
    return prepared(items), len(items) * (len(items) + 1) // 2


def _twelve_word_trees(data, scratch):
    trees = [text.tree for text in sick_sentences(data, scratch)]
    return [tree for tree in trees if len(tree.leaves()) == 12]


def distributed(data, scratch, operator):
    from entailkit.kernels import DistributedTrees

    trees, encoder = _twelve_word_trees(data, scratch), DistributedTrees(8192, operator=operator)
    encoder.transform(trees[:1])
    return lambda: len(encoder.transform(trees)), len(trees)


def plain_distributed(data, scratch):
    import plain_loops

    trees = _twelve_word_trees(data, scratch)
    return lambda: len(plain_loops.fft_distributed_trees(trees, 8192, DECAY)), len(trees)


def _noun_pairs(data, scratch):
    """The distinct pairs of different nouns that SICK's sentence pairs bring together."""
    from entailkit.lexicon import WordNet

    knows = WordNet.load().knows

    def nouns(text):
        return [t.lemma.replace("-", "") for t in text.tokens if t.pos == "NOUN"]

    pairs = {(a, b) for p, h in sick_pairs(data, scratch) for a in nouns(p) for b in nouns(h)}
    return sorted((a, b) for a, b in pairs if a != b and knows(a, "n") and knows(b, "n"))


def jiang_conrath(data, scratch):
    from entailkit._io.files import DATA_FOLDER
    from entailkit.lexicon import WordNet

    pairs, fresh = _noun_pairs(data, scratch), WordNet(DATA_FOLDER / "wordnet")
    return lambda: np.array([fresh.jiang_conrath(a, b) for a, b in pairs]), len(pairs)


def nltk_jiang_conrath(data, scratch, dictionary):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    folder = scratch / "dict"
    shutil.copytree(dictionary, folder, dirs_exist_ok=True)
    # Debian leaves out this file, which holds only the names of the lexicographer files.
    (folder / "lexnames").write_text("".join(f"{n:02}\tfile{n}\t1\n" for n in range(45)))
    nltk.data.path.append(str(scratch))
    reader = type("Reader", (WordNetCorpusReader,), {"map_wn": lambda *_: None})
    tags = {
        k: int(n) for k, _, n in map(str.split, (folder / "cntlist.rev").read_text().splitlines())
    }
    counts = Counter()
    for synset in reader(str(folder), None).all_synsets("n"):
        own = 1 + sum(tags.get(lemma.key(), 0) for lemma in synset.lemmas())
        above = {synset, *synset.closure(lambda s: s.hypernyms() + s.instance_hypernyms())}
        counts.update(dict.fromkeys([0, *(each.offset() for each in above)], own))
    pairs, fresh = _noun_pairs(data, scratch), reader(str(folder), None)

    def best(a, b):
        first, second = ([lemma.synset() for lemma in fresh.lemmas(word, "n")] for word in (a, b))
        inverse = max(s.jcn_similarity(t, {"n": counts}) for s in first for t in second)
        return 1 / (1 + 1 / inverse)

    return lambda: np.array([best(a, b) for a, b in pairs]), len(pairs)


def main():
    data, scratch, name, *arguments = sys.argv[1:]
    collect_seldom()  # As the command does.
    work, items = globals()[name](Path(data), Path(scratch), *arguments)
    gc.collect()  # Or the work would pay for the first walk over what was loaded.
    times = []
    for _ in range(PASSES.get(name, 1)):
        result = None  # One matrix at a time.
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    total = float(result.sum()) if isinstance(result, np.ndarray) else None
    print(json.dumps({"rate": items / min(times), "total": total, "items": items}))


if __name__ == "__main__":
    main()
