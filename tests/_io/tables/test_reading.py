import bz2
import contextlib
import csv
import gzip
import io
import json
import lzma
import sys

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit._io.tables import Columns, delimited, read_table, read_word_list
from entailkit.errors import InputError, LimitError, SetupError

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


FRAME = pd.DataFrame(ROWS, columns=["first", "second"])
RECORDS = FRAME.to_dict("records")
SAVED = {
    **{
        f"pandas {orient} {indent}": FRAME.to_json(orient=orient, indent=indent)
        for orient in ("columns", "index", "split", "table", "records")
        for indent in (0, 2)
    },
    "object of lists": json.dumps(FRAME.to_dict("list") | {"version": 1}),
    "under a key": json.dumps({"authors": [{"name": "x"}], "result": {"data": RECORDS}}, indent=1),
    "lists under a key": json.dumps({"data": FRAME.to_dict("list")}),
    "jq": "\n".join(json.dumps(row, indent=1) for row in RECORDS),
    "parquet": FRAME.to_parquet(),
    "unicode text": FRAME.to_csv(sep="\t", index=False).encode("utf-16"),
    "utf-16 json lines": FRAME.to_json(orient="records", lines=True).encode("utf-16"),
    "a sheet with only a header": workbook([["first", "second"]], [["first", "second"], *ROWS]),
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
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
    (CLEAN.encode("cp1252"), InputError, "line 3: this is not UTF-8.*--encoding cp1252"),
    (CLEAN.encode("utf-16-le").replace(b"\xe9", b"e"), InputError, "--encoding utf-16-le"),
    ('{"first": [1, 2], "second": [1]}', InputError, "'first' has 2, 'second' has 1"),
    (json.dumps({"train": RECORDS, "test": RECORDS}), InputError, "'train' and 'test' each"),
    ('{"data": [{"first": 1, "third": 2}]}', InputError, "no b column.*'first', 'third'"),
    ('{\n"first": [1],\n"second": [2,]\n}', InputError, "line 3: broken JSON"),
    (SAVED["parquet"][:-20], InputError, "Parquet file is damaged"),
    ('first,second\n"' + ("x" * 999 + "\n") * 9000, LimitError, "line 2: the quoted cell"),
    (gzip.compress(CLEAN.encode())[:-9], InputError, "truncated"),
    (workbook(*[[["first", "second"], [1, 2]]] * 2), InputError, "sheets"),
    ("// mine\n" + SAVED["json"], InputError, "line 2: JSON starts here"),
    (LAUGHS, LimitError, "entities"),
    ("<r>" * 10_000, LimitError, "nests"),
    ("first,second\n" + "x" * 9_000_000, LimitError, "line 2"),
]


@pytest.mark.parametrize(("content", "kind", "message"), REFUSED, ids=[case[2] for case in REFUSED])
def test_bad_files_name_the_cause(read, content, kind, message):
    with pytest.raises(kind, match=message):
        read(content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", ["clean", "json lines", "xml"])
def test_another_encoding_is_read_when_named(read, name, encoding):
    assert read(SAVED[name].encode(encoding), encoding=encoding) == ROWS


def test_a_header_is_optional_where_columns_have_an_order(read):
    columns = Columns(COLUMNS.names, COLUMNS.required, positional=True)
    assert read("dog cat\n\ncow hen\n", columns) == [("dog", "cat"), ("cow", "hen")]


def test_word_lists_skip_comments_and_repeats(tmp_path):
    (tmp_path / "list").write_text("\ufeff# mine\r\ndog\t12\r\n\r\n a  few \r\ndog\r\n")
    assert read_word_list(tmp_path / "list") == ["dog", "a few"]


def test_a_key_that_comes_too_late_to_be_a_column_is_reported(read, caplog):
    rows = [{"first": "x", "second": "y"}] * 50 + [{"first": "x", "note": "z"}] * 2
    assert len(read("\n".join(map(json.dumps, rows)))) == 52
    assert caplog.text.count("is ignored") == 1 and "line 51: the key 'note'" in caplog.text


def test_a_quoted_cell_is_limited_by_size_alone(read):
    document = "A dog runs, a cat sleeps.\n" * 10_000 + "The end."
    assert read(f'first,second\n"{document}",x\ny,z') == [(document, "x"), ("y", "z")]


@pytest.mark.parametrize(
    ("top", "row"),
    [("first,second", "x,{}"), ('{"first":0,"second":0}\n' * 50, '{"second":"{}"}')],
    ids=["csv", "json lines"],
)
def test_a_line_past_the_limit_is_one_bad_row(tmp_path, top, row):
    lines = [top, row.replace("{}", "y" * 17_000_000), row.replace("{}", "z")]
    (tmp_path / "table").write_text("\n".join(lines))
    *_, long, last = read_table(tmp_path / "table", COLUMNS).rows
    assert "over 8,000,000 characters" in long.problem
    assert (last.line, last.values["b"], last.problem) == (long.line + 1, "z", None)


def test_json_on_one_line_may_be_longer_than_a_line(read):
    assert len(read(json.dumps({"first": ["x" * 1000] * 9000, "second": ["y"] * 9000}))) == 9000


@pytest.mark.parametrize("line", ['a","b', '"a,b', '"",""",', 'a\t"b'])
def test_stray_quotes_on_every_line_take_linear_work(read, monkeypatch, line):
    steps, step = [], delimited.Records._next_line
    monkeypatch.setattr(delimited.Records, "_next_line", lambda s: steps.append(1) or step(s))
    with contextlib.suppress(InputError):
        read("first,second\n" + f"{line}\n" * 1000)
    assert 0 < len(steps) < 3000


@pytest.mark.parametrize("symbol", " \t\n,;|\"'[]{}<=_-#1")
def test_a_long_run_of_one_symbol_gives_rows_or_an_input_error(read, symbol):
    run = symbol * 100_000
    for content in (run, f"first,second,{run}\na,b\n", f"first,second\n{run}a,b\n"):
        with contextlib.suppress(InputError):
            assert all(len(row) == 2 for row in read(content))


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_damage_anywhere_in_an_archive_is_named(read, module):
    packed = module.compress((CLEAN * 50).encode())
    for place in range(12, len(packed) - 12, 5):
        with pytest.raises(InputError, match="damaged"):
            read(packed[:place] + bytes([packed[place] ^ 0xFF]) + packed[place + 1 :])


def test_excel_escapes_are_decoded(read):
    assert read(workbook([["first", "second"], ["a_x000D_\nb", "c_x1234_"]])) == [
        ("a\nb", "c_x1234_")
    ]


def test_parquet_without_its_extra_says_what_to_install(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(SetupError, match=r"\[parquet\]"):
        read(SAVED["parquet"])
