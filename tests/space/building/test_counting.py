import gzip
import math
import re
from collections import Counter

import pytest

from entailkit.space import build_space
from entailkit.space.building import mapreduce
from entailkit.space.corpus import formats
from entailkit.space.corpus.annotated import universal_tag

CONTEXTS = ["sentence", "window", "dependency"]


def with_universal_tags(sentences):
    return [[(f, w, universal_tag(t), h, r) for f, w, t, h, r in s] for s in sentences]


def weigh_naively(cells, scheme, height):
    rows, columns, present = Counter(), Counter(), Counter()
    for (row, column), n in cells.items():
        rows[row] += n
        columns[column] += n
        present[column] += 1
    power = 0.75 if scheme == "smoothed-ppmi" else 1
    total = sum(n**power for n in columns.values())
    for (row, column), n in cells.items():
        ppmi = max(0, math.log(n / rows[row] / (columns[column] ** power / total)))
        weights = {"raw": n, "tfidf": n * math.log(height / present[column]), "lmi": n * ppmi}
        if (weight := weights.get(scheme, ppmi)) > 1e-9:
            yield (row, column), weight


def assert_weights(space, cells, scheme):
    found = {(space.rows[r], space.columns[c]): w for (r, c), w in space.weighted.todok().items()}
    expected = dict(weigh_naively(cells, scheme, len(space)))
    assert found.keys() == expected.keys()
    assert max(abs(found[cell] / weight - 1) for cell, weight in expected.items()) < 1e-6


@pytest.mark.parametrize("context", CONTEXTS)
def test_counts_equal_the_naive_ones_over_blocks_and_groups(
    context, corpus, invented, count, naive, monkeypatch
):
    monkeypatch.setattr(formats, "BLOCK_TOKENS", 900)
    monkeypatch.setattr(mapreduce, "GROUP_TOKENS", 2500)
    expected = naive(with_universal_tags(invented), context, 2)
    assert count(corpus, context=context, window=2) == expected


@pytest.mark.parametrize("scheme", ["ppmi", "smoothed-ppmi", "lmi", "tfidf", "raw"])
def test_weights_equal_the_naive_ones(scheme, corpus, invented, naive):
    space = build_space(corpus, dimensions=4, min_phrase_count=1, weighting=scheme)
    assert_weights(space, naive(with_universal_tags(invented))[1], scheme)


def ukwac_sentences(path):
    for block in re.findall(r"(?s)<s>\n(.*?)\n</s>", gzip.decompress(path.read_bytes()).decode()):
        rows = (line.split("\t") for line in block.split("\n"))
        yield [(r[0], r[1].split("|")[0], universal_tag(r[2]), int(r[4]), r[5]) for r in rows]


def conllu_sentences(path):
    for block in path.read_text("utf-8").split("\n\n"):
        rows = (line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line))
        yield [(r[1], r[1] if r[2] == "_" else r[2], r[3], int(r[6]), r[7]) for r in rows]


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize(
    ("name", "read"),
    [("ukwac_dep_parsed.gz", ukwac_sentences), ("en_ewt-ud-dev.conllu", conllu_sentences)],
)
def test_real_samples_equal_the_naive_reference(name, read, context, public_data, count, naive):
    path = public_data / "formats" / name
    frequencies, cells = naive(read(path), context)
    assert count(path, context=context) == (frequencies, cells)
    if context == "sentence":
        space = build_space(path, dimensions=5, min_count=1, min_phrase_count=1)
        assert_weights(space, cells, "ppmi")


def test_counts_past_a_small_integer_type_survive_the_merge(count, monkeypatch):
    monkeypatch.setattr(formats, "BLOCK_TOKENS", 400)
    monkeypatch.setattr(mapreduce, "GROUP_TOKENS", 400)
    _, cells = count("<s>\ndogs\tdog\tNNS\nbark\tbark\tVVP\n</s>\n" * 1000)
    assert cells == {("dog-n", "bark-v"): 1000, ("bark-v", "dog-n"): 1000}


def test_limits_keep_the_most_frequent_words(count):
    text = "The dog saw a dog. The cat saw a dog. The cat fed a bird."
    frequencies, cells = count(text, row_limits=(2, 0, 1), column_limits=(1, 0, 0))
    assert frequencies == {"dog-n": 3, "cat-n": 2, "see-v": 2}
    assert {column for _, column in cells} == {"dog-n"}


def test_lists_take_names_or_typed_words_and_report_the_absent(corpus):
    rows = ["Dogs", "cat-n", "all dogs", "furry-j_cat-n", "many", "unicorn", "rusty dog"]
    space = build_space(corpus, rows=rows, columns=["chase", "horse-n", "wild", "x"], dimensions=2)
    assert space.rows == ["dog-n", "cat-n", "all_dog-n", "furry-j_cat-n", "many"]
    assert space.columns == ["chase-v", "horse-n", "wild-j"]
    assert space.provenance["not_in_corpus"] == ["unicorn", "rusty dog", "x"]


def test_extra_rows_pass_the_threshold(corpus):
    space = build_space(corpus, min_phrase_count=10**6, extra_rows=["all dogs"], dimensions=2)
    assert [row for row in space.rows if "_" in row] == ["all_dog-n"]
