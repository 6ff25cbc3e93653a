import random
from collections import Counter

import pytest

from entailkit.space import QUANTIFIERS, build_space

TOPICS = [
    (["dog", "cat", "horse", "rabbit"], ["furry", "hungry", "wild"], ["chase", "bite", "follow"]),
    (["car", "truck", "train", "boat"], ["fast", "rusty", "noisy"], ["carry", "pull", "pass"]),
    (["poet", "singer", "painter"], ["famous", "young", "poor"], ["praise", "admire", "visit"]),
]


def invent_sentences(count, seed=0):
    """Parsed sentences of (form, lemma, tag, head, relation), each about one of three topics."""
    chance = random.Random(seed)
    for _ in range(count):
        nouns, adjectives, verbs = chance.choice(TOPICS)
        verb = chance.choice(verbs)
        sides = []
        for _ in range(2):
            noun, first = chance.choice(nouns), chance.choice(["the", "all", "some", "many"])
            side = [(first, first, "DT", "det")]
            if chance.random() < 0.5:
                side.append((adjective := chance.choice(adjectives), adjective, "JJ", "amod"))
            if chance.random() < 0.1:
                side.append((other := chance.choice(nouns), other, "NN", "compound"))
            sides.append([*side, (noun + "s", noun, "NNS", "obj" if sides else "nsubj")])
        root = len(sides[0]) + 1
        sentence = []
        for side in sides:
            head = len(sentence) + len(side)
            sentence += [(f, w, t, root if t == "NNS" else head, r) for f, w, t, r in side]
            last = side is sides[1]
            sentence.append(
                (".", ".", "SENT", root, "p") if last else (verb, verb, "VVP", 0, "root")
            )
        yield sentence


def as_vertical(sentences):
    def lines(sentence):
        for number, (form, lemma, tag, head, relation) in enumerate(sentence, 1):
            yield f"{form}\t{lemma}\t{tag}\t{number}\t{head}\t{relation}\n"

    return "".join(f"<s>\n{''.join(lines(sentence))}</s>\n" for sentence in sentences)


def count_naively(sentences, context="sentence", window=5):
    """Row frequencies and (row, column) counts, from sentences of (form, lemma, pos, head, rel).

    Written from the manual's rules, one token at a time.
    """
    from entailkit.space.building.blocks import _WORD
    from entailkit.space.building.phrases import _IDIOMS, _IDIOMS_WITHOUT_NOUN

    frequencies, cells = Counter(), Counter()
    for sentence in sentences:
        forms = ["", *(token[0].lower() for token in sentence), "", ""]
        classes = ["", *(token[2] for token in sentence), "", ""]
        names, idiomatic = [None] * len(forms), set()
        for i in range(1, len(sentence)):
            pair = f"{forms[i]} {forms[i + 1]}"
            if pair in _IDIOMS or (pair in _IDIOMS_WITHOUT_NOUN and classes[i + 2] != "NOUN"):
                idiomatic |= {i, i + 1}
        for i, (_, lemma, pos, _, _) in enumerate(sentence, 1):
            if i in idiomatic:
                continue
            if forms[i] in QUANTIFIERS:
                if pos not in ("ADV", "CCONJ", "INTJ") and "-" not in (forms[i - 1], forms[i + 1]):
                    names[i] = forms[i]
            elif pos in ("NOUN", "ADJ", "VERB") and _WORD.fullmatch(lemma):
                names[i] = lemma.lower() + {"NOUN": "-n", "ADJ": "-j", "VERB": "-v"}[pos]
        uses = [(name, i, i) for i, name in enumerate(names) if name]
        for i, name in enumerate(names):
            before = names[i - 1] or ""
            if (
                (name or "").endswith("-n")
                and (before in QUANTIFIERS or before.endswith("-j"))
                and classes[i + 1] not in ("NOUN", "PROPN")
                and "-" not in (forms[i - 2], forms[i + 1])
            ):
                uses.append((f"{before}_{name}", i - 1, i))
        for row, first, last in uses:
            frequencies[row] += 1
            for j, column in enumerate(names):
                if not column or column in QUANTIFIERS or first <= j <= last:
                    continue
                if context == "dependency":
                    if sentence[j - 1][3] == last:
                        cells[row, f"{sentence[j - 1][4]}>{column}"] += 1
                    if sentence[last - 1][3] == j:
                        cells[row, f"{sentence[last - 1][4]}<{column}"] += 1
                elif context == "sentence" or first - window <= j <= last + window:
                    cells[row, column] += 1
    return frequencies, cells


@pytest.fixture(autouse=True)
def _one_process(monkeypatch):
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")


@pytest.fixture(scope="session")
def naive():
    return count_naively


@pytest.fixture(scope="session")
def invented():
    return list(invent_sentences(1500))


@pytest.fixture(scope="session")
def write_corpus():
    def write(path, count=300, seed=0):
        path.write_text(as_vertical(invent_sentences(count, seed)))
        return path

    return write


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, write_corpus):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "corpus.vert", 1500)


@pytest.fixture(scope="session")
def space_folder(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spaces") / "space"
    build_space(corpus, folder, dimensions=8)
    return folder


@pytest.fixture(scope="session")
def space(space_folder):
    from entailkit.space import Space

    return Space.load(space_folder)


@pytest.fixture
def count(tmp_path):
    """Count a text or file, and return the row frequencies and the cells by name."""
    from entailkit.space import SpaceSettings
    from entailkit.space.building.build import count_files
    from entailkit.space.corpus.shards import corpus_files

    def count(corpus, **settings):
        work = tmp_path / f"work{len(list(tmp_path.iterdir()))}"
        work.mkdir()
        if isinstance(corpus, str):
            (work / "corpus.txt").write_text(corpus, "utf-8", newline="")
            corpus = work / "corpus.txt"
        chosen = SpaceSettings(**{"min_count": 1, "min_phrase_count": 1, **settings})
        counts = count_files(corpus_files(corpus), chosen, work)
        rows, columns = counts.vocabulary.rows, counts.vocabulary.columns
        cells = {(rows[r], columns[c]): n for (r, c), n in counts.matrix.todok().items()}
        return dict(zip(rows, counts.vocabulary.frequencies.tolist(), strict=True)), cells

    return count
