import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.errors import InputError
from entailkit.space import Space, build_space, export_space, import_space


@pytest.mark.parametrize(
    ("name", "format"),
    [("v.txt", None), ("v.bin", None), ("v.vec.gz", None), ("v.dm", None), ("v", "dissect")],
)
def test_vectors_survive_a_round_trip(name, format, space, tmp_path):
    export_space(space, tmp_path / name, format=format)
    back = import_space(tmp_path / name)
    assert (back.rows, back.quantifiers) == (space.rows, ["all", "many", "some"])
    assert np.array_equal(back.vectors(), space.vectors())


@pytest.mark.parametrize("name", ["v.txt", "v.bin.gz"])
def test_gensim_reads_ours_and_we_read_gensims(name, space, tmp_path):
    models = pytest.importorskip("gensim.models")
    export_space(space, path := str(tmp_path / name))
    theirs = models.KeyedVectors.load_word2vec_format(path, binary="bin" in name)
    assert theirs.index_to_key == space.rows
    theirs.save_word2vec_format(path, binary="bin" in name)
    assert np.array_equal(import_space(path).vectors(), space.vectors())


def test_imported_counts_become_the_space_that_a_build_makes(corpus, space, tmp_path):
    counts = build_space(corpus, weighting="raw", dimensions=1)
    files = export_space(counts, tmp_path / "counts.sm")
    assert [file.suffix for file in files] == [".sm", ".rows", ".cols"]
    assert np.array_equal(import_space(files[0]).vectors(), counts.weighted.toarray())
    rebuilt = import_space(files[0], weighting="ppmi", dimensions=8)
    assert rebuilt.columns == space.columns
    assert rebuilt.vectors() == pytest.approx(space.vectors(), abs=1e-5)


def test_glove_oddities(tmp_path, caplog):
    text = '\ufeffnull 1 2 \r\n\n. . . 3 4\n\u00a0 5 6\n" 7 8e0\nnull 0 0\n'
    (tmp_path / "g.txt").write_text(text, "utf-8")
    space = import_space(tmp_path / "g.txt")
    assert space.rows == ["null", ". . .", "\u00a0", '"']
    assert space.vectors().ravel().tolist() == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "1 repeated word" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", b"", "no vectors"),
        ("v.txt", b"a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", b"a 1 2\nb 1 2 3\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", b"a 1 2\nb 1 x\n", "line 2: 'x' is not a number"),
        ("v.txt", b"a 1 nan\n", "line 1: a value is infinite"),
        ("v.txt", b"3 2\na 1 2\n", "announces 3 vectors"),
        ("v.bin", b"2 1\na \0\0\0\0\nb \0", "announces 2 vectors"),
        ("v.bin", b"\xba\x16O/", "starts with its numbers"),
        ("v.sm", b"a b 1\na b\n", "line 2: expected a row"),
    ],
)
def test_bad_files(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        import_space(tmp_path / name)


@given(st.text("a12 \t\n.-e", max_size=30), st.sampled_from([".txt", ".sm", ".bin"]))
def test_any_text_is_read_or_refused(tmp_path_factory, text, ending):
    path = tmp_path_factory.getbasetemp() / f"fuzz{ending}"
    path.write_text(text)
    try:
        assert np.isfinite(import_space(path).vectors()).all()
    except InputError as error:
        assert error.source == path


def test_a_failed_export_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="no sparse matrix"):
        export_space(Space(["a"], [[1]]), tmp_path / "v.sm")
    assert not list(tmp_path.iterdir())


def test_dissects_own_samples(public_data):
    sparse = import_space(public_data / "formats" / "dissect" / "ex10.sm")
    dense = import_space(public_data / "formats" / "dissect" / "ex01.dm")
    assert np.array_equal(sparse.vectors(dense.rows), dense.vectors())


def test_a_binary_word_cut_inside_a_character_is_kept(tmp_path):
    def imported(word, **options):
        vector = np.ones(2, "<f4").tobytes()
        (tmp_path / "v.bin").write_bytes(b"2 2\ncaf " + vector + b"\n" + word + b" " + vector)
        return import_space(tmp_path / "v.bin", **options).rows

    assert imported("café".encode()[:-1]) == ["caf", "caf\ufffd"]
    assert imported(b"caf\xe9s", encoding="cp1252") == ["caf", "cafés"]
    with pytest.raises(InputError, match=r"word 2 is not UTF-8.*--encoding"):
        imported(b"caf\xe9s")
