import bz2
import contextlib
import csv
import gzip
import io
import json
import lzma

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit._io.tables import Columns, read_table, read_word_list, table_writer
from entailkit.errors import InputError, LimitError

COLUMNS = Columns({"a": ["first"], "b": ["second"]}, ["a", "b"])
ROWS = [("null", "NA"), ("café, au lait", "None")]
CLEAN = 'first,second\nnull,NA\n"café, au lait",None\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table"

    def read(content, columns=COLUMNS, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            tuple(r.values.values()) for r in read_table(path, columns, **options).checked_rows()
        ]

    return read


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title and empty rows": 'My pairs,\n\n FIRST , Second\n,\nnull,NA,\n\n"café, au lait", None',
    "semicolons": "sep=;\nfirst;second\nnull;NA\ncafé, au lait;None\n",
    "tabs": 'second\tfirst\nNA\tnull\nsecond\tfirst\nNone\t"café, au lait"\n',
    "json lines": "\n".join(json.dumps({"First": a, "second": b}) for a, b in ROWS),
    "json": json.dumps([{"first": a, "second": b} for a, b in ROWS], indent=1),
    "xml": "<r>" + "".join(f'<p first="{a}"><second>{b}</second></p>' for a, b in ROWS) + "</r>",
    "xlsx": workbook([["Notes"]], [["Title"], [], ["first", "second"], ROWS[0], [], ROWS[1]]),
    **{module.__name__: module.compress(CLEAN.encode()) for module in (gzip, bz2, lzma)},
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    assert read(SAVED[name]) == ROWS


def test_a_quote_mark_never_swallows_rows(read):
    rows = [('"He said', "b"), ("c", '"d'), ("e", 'f"'), ('g"', 'a 5" nail'), ('"So" it is', "h")]
    assert read("first\tsecond\n" + "\n".join(map("\t".join, rows))) == rows


cells = st.text('ab ,;"\n', max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t"))
def test_reads_whatever_a_spreadsheet_quotes(read, rows, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("first", "second"), *rows])
    assert read(stream.getvalue()) == rows


@given(
    st.sampled_from([b"", b"first,second\n", b"{", b"[{", b"<r>", b"PK\x03\x04", b"\x1f\x8b"]),
    st.binary(max_size=30) | st.text('a,\t"\n{}[]<>:\0').map(str.encode),
)
def test_junk_gives_rows_or_an_input_error(read, start, junk):
    with contextlib.suppress(InputError):
        assert all(len(row) == 2 for row in read(start + junk))


LAUGHS = '<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><r><p first="&b;" second="x"/></r>'
REFUSED = [
    ("", InputError, "empty"),
    ("first,third\n1,2\n", InputError, "line 1: no b column.*'third'"),
    ("first,second,First\n1,2,3\n", InputError, "two columns"),
    ("first,second\n1,2\n3,4,5\n", InputError, "line 3: 3 cells"),
    ('{"first": 1, "second": 2}\n{"first"', InputError, "line 2: broken JSON"),
    ('{"first": ' + "[" * 100_000, InputError, "nested too deeply"),
    (CLEAN.encode("cp1252"), InputError, "not UTF-8"),
    (gzip.compress(CLEAN.encode())[:-9], InputError, "truncated"),
    (workbook(*[[["first", "second"], [1, 2]]] * 2), InputError, "sheets"),
    (LAUGHS, LimitError, "entities"),
    ("<r>" * 10_000, LimitError, "nests"),
    ("first,second\n" + "x" * 9_000_000, LimitError, "line 2"),
]


@pytest.mark.parametrize(("content", "kind", "message"), REFUSED, ids=[case[2] for case in REFUSED])
def test_bad_files_name_the_cause(read, content, kind, message):
    with pytest.raises(kind, match=message):
        read(content)


def test_another_encoding_is_read_when_named(read):
    assert read(CLEAN.encode("utf-16"), encoding="utf-16") == ROWS


def test_a_header_is_optional_where_columns_have_an_order(read):
    columns = Columns(COLUMNS.names, COLUMNS.required, positional=True)
    assert read("dog cat\n\ncow hen\n", columns) == [("dog", "cat"), ("cow", "hen")]


def test_word_lists_skip_comments_and_repeats(tmp_path):
    (tmp_path / "list").write_text("\ufeff# mine\r\ndog\t12\r\n\r\n a  few \r\ndog\r\n")
    assert read_word_list(tmp_path / "list") == ["dog", "a few"]


FORMULAS = ["=1+1", "+cmd", "-2+3", "@SUM(A1)"]


def test_formulas_and_escapes_stay_text_in_csv(tmp_path):
    with table_writer(tmp_path / "out.csv", ["x"]) as write:
        for value in [*FORMULAS, "-1.5", "\x1b[2J"]:
            write({"x": value})
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert lines == ["x", *("'" + formula for formula in FORMULAS), "-1.5", "\\x1b[2J"]


def test_formulas_stay_text_in_xlsx_and_numbers_stay_numbers(tmp_path):
    with table_writer(tmp_path / "out.xlsx", ["x"]) as write:
        for value in [*FORMULAS, "007", "12"]:
            write({"x": value})
    column = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"][1:]
    expected = [*((text, "s") for text in [*FORMULAS, "007"]), (12, "n")]
    assert [(cell.value, cell.data_type) for cell in column] == expected


def test_a_key_that_comes_too_late_to_be_a_column_is_reported(read, caplog):
    rows = [{"first": "x", "second": "y"}] * 50 + [{"first": "x", "note": "z"}] * 2
    assert len(read("\n".join(map(json.dumps, rows)))) == 52
    assert caplog.text.count("is ignored") == 1 and "line 51: the key 'note'" in caplog.text


def test_a_format_that_cannot_be_written_is_not_faked(tmp_path):
    with (
        pytest.raises(InputError, match=r"cannot write \.ods"),
        table_writer(tmp_path / "a.ods", []),
    ):
        pass
