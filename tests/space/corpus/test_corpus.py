import bz2
import contextlib
import gzip
import lzma
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.errors import InputError, LimitError
from entailkit.space import SpaceSettings
from entailkit.space.corpus import annotated, formats, raw
from entailkit.space.corpus.shards import corpus_files

TOKENS = [
    [("All", "all", "DT", "DET"), ("dogs", "dog", "NNS", "NOUN"), ("bark", "bark", "VVP", "VERB")],
    [("Big", "big", "JJ", "ADJ"), ("cats", "cat", "NNS", "NOUN"), ("purr", "purr", "VVP", "VERB")],
]
PROSE = "The farmer fed all horses. Many children watched the old goat from Paris with envy. " * 30


def lines(template, start="", end=""):
    return "".join(
        start + "".join(template.format(*t, n=n) + "\n" for n, t in enumerate(s, 1)) + end
        for s in TOKENS
    )


WACKY = '<text id="a b">\n' + lines("{0}\t{1}\t{2}", "<s>\n", "</s>\n") + "</text>\n"
CONLLU = lines("{n}\t{0}\t{1}\t{3}\t{2}\t_\t0\tdep\t_\t_", "# text = x\n", "\n")


@pytest.mark.parametrize(
    "text",
    [
        CONLLU,
        CONLLU.replace("\n\n", "\n"),
        CONLLU.replace("1\tAll", "1-2\tx" + "\t_" * 8 + "\n1\tAll"),
        lines("{n}\t{0}\t{1}\t_\t{2}\t_\t_\t_\t_\t_", end="\n"),
        "\ufeff" + WACKY.replace("\n", "\r\n"),
        WACKY.replace("\n", "\n\n"),
        WACKY.replace("\t", "   "),
        lines("{0}\t{2}\t{1}", end=".\tSENT\t.\n"),
        lines("{0}\t{1}\t{3}", end="\n"),
    ],
)
def test_tagged_formats_agree(text, count):
    expected = count(WACKY)
    assert expected[1]["all_dog-n", "bark-v"] == 1
    assert ("dog-n", "cat-n") not in expected[1]
    assert count(text) == expected


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_archives_are_read_and_truncated_ones_refused(module, count, tmp_path):
    path = tmp_path / "corpus"
    path.write_bytes(whole := module.compress(WACKY.encode()))
    assert count(path) == count(WACKY)
    path.write_bytes(whole[:-20])
    with pytest.raises(InputError, match="truncated"):
        count(path)


def test_one_long_line_and_wrapped_lines_equal_a_sentence_on_each(count, monkeypatch):
    expected = count(PROSE.replace(". ", ".\n"))
    assert expected[0]["all_horse-n"] == 30
    monkeypatch.setattr(formats, "BLOCK_CHARACTERS", 333)
    assert count(PROSE) == expected
    assert count(textwrap.fill(PROSE, 66)) == expected


def test_lines_without_stops_are_sentences(count):
    _, cells = count("the dog chased a ball\nthe cat ate a fish\n" * 20)
    assert cells["dog-n", "ball-n"] == 20
    assert ("dog-n", "cat-n") not in cells


def test_text_without_any_stop_is_counted_in_pieces(count, caplog):
    frequencies, cells = count("the dog and " * 1000)
    assert frequencies == {"dog-n": 1000}
    assert cells["dog-n", "dog-n"] < 1000 * 84
    assert "counted in pieces" in caplog.text


@given(st.text("ab.\n ", max_size=80), st.integers(1, 20), st.booleans())
def test_blocks_lose_and_split_no_word(text, size, wrapped):
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert " ".join(raw.text_blocks(pieces, Path("x"), wrapped)).split() == text.split()


@given(st.lists(st.lists(st.sampled_from(["1", "2", "_", "NN", "<s>", "#", "", "²"]), max_size=11)))
def test_any_lines_parse_or_raise_an_input_error(rows):
    numbered = list(enumerate(map("\t".join, rows), 1))
    sample = "\n".join(line for _, line in numbered)
    for sentences in (
        annotated.conllu_sentences(numbered, Path("x"), True),
        annotated.vertical_sentences(numbered, sample, Path("x"), True),
    ):
        try:
            assert all(len(words) == len(arcs) for words, arcs in sentences)
        except InputError as error:
            assert error.source == Path("x")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        (WACKY.replace("cats\tcat\tNNS", "cats\tcat"), {}, "line 9: expected a word"),
        (CONLLU.replace("\tcat\t", "\t"), {}, "line 8: expected CoNLL-U"),
        (CONLLU.replace("\t0\t", "\t9\t"), {"context": "dependency"}, "line 2: the head '9'"),
        (WACKY, {"context": "dependency"}, "line 3: .*head and relation"),
        ("<s>\nHunde\tHund\tXYZ\n</s>\n", {}, "Convert the tags"),
        ("Hunde\tHund\tXYZ\n", {}, "Convert the tags"),
        (PROSE, {"context": "dependency"}, "--tagger spacy"),
        ("a\0b", {}, "not plain text"),
        (" \n\n", {}, "corpus is empty"),
        ("1 2 3 !", {}, "no rows"),
    ],
)
def test_bad_corpora(text, settings, message, count):
    with pytest.raises(InputError, match=message):
        count(text, **settings)


def test_endless_word(count):
    with pytest.raises(LimitError, match="no space"):
        count("a" * 3_100_000)


def test_encoding(count, tmp_path):
    path = tmp_path / "old.vert"
    path.write_text(WACKY.replace("cat", "café"), "latin-1")
    with pytest.raises(InputError, match="UTF-8"):
        count(path)
    assert "café-n" in count(path, encoding="latin-1")[0]


def test_folders(tmp_path, caplog):
    with pytest.raises(InputError, match="no text files"):
        corpus_files(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        corpus_files(tmp_path / "missing")
    (tmp_path / "part").mkdir()
    for name in ("b.txt", "part/a.md", "README.md", "scan.pdf", ".DS_Store"):
        (tmp_path / name).write_text("Dogs bark.")
    (tmp_path / "part" / "up").symlink_to(tmp_path)
    assert [f.name for f in corpus_files([tmp_path, tmp_path / "b.txt"])] == ["b.txt", "a.md"]
    assert "README.md, scan.pdf" in caplog.text


def test_small_files_share_no_sentence(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("the dog sleeps")
    (text,) = formats.read_corpus(corpus_files(tmp_path), SpaceSettings())
    assert [len(sentence) for sentence in text.sentences()] == [3, 3]


def test_spacy_gives_dependencies(count):
    _, cells = count("All dogs chase small cats.", tagger="spacy", context="dependency")
    assert cells["all_dog-n", "nsubj<chase-v"] == cells["cat-n", "amod>small-j"] == 1
    assert ("small-j_cat-n", "amod>small-j") not in cells


@pytest.mark.parametrize("format", ["auto", "wrapped", "vertical", "conllu"])
@pytest.mark.parametrize("symbol", [*"\n \t<>=.1a", " \n", "<s", "a. "])
def test_a_long_run_of_one_symbol_is_read_or_refused(tmp_path, format, symbol):
    (tmp_path / "corpus").write_text("dogs" + symbol * 100_000 + "\nbark\n")
    with contextlib.suppress(InputError):
        found = list(formats._contents(tmp_path / "corpus", SpaceSettings(format=format)))
        assert "dogs" in str(found[0]) and "bark" in str(found[-1])
