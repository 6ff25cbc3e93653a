import csv

import openpyxl
import pytest

from entailkit._io.tables import Columns, read_table, table_writer
from entailkit.errors import InputError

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


def test_a_format_that_cannot_be_written_is_not_faked(tmp_path):
    with (
        pytest.raises(InputError, match=r"cannot write \.ods"),
        table_writer(tmp_path / "a.ods", []),
    ):
        pass


def written(path, *values):
    with table_writer(path, ["x", "y"]) as write:
        for value in values:
            write({"x": value, "y": "end"})
    return path


def read_back(path):
    return [row.values["x"] for row in read_table(path, Columns({"x": ["x"]}, ["x"])).rows]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
def test_odd_characters_stay_in_their_cell(tmp_path, name):
    path = written(tmp_path / name, "a\r=1+1", "b\ufffe\uffff", "c_x000D_d", "e\nf")
    assert read_back(path) == ["a\\x0d=1+1", "b\\ufffe\\uffff", "c_x000D_d", "e\nf"]


@pytest.mark.parametrize("text", ["ab" * 40_000, "😀" * 20_000], ids=["letters", "emoji"])
def test_a_text_too_long_for_a_cell_goes_on_beside_the_table(tmp_path, caplog, text):
    _, (start, end, *rest) = openpyxl.load_workbook(
        written(tmp_path / "o.xlsx", text)
    ).active.values
    assert (start + "".join(rest), end) == (text, "end")
    assert len(start.encode("utf-16-le")) <= 2 * 32_767
    assert "first in row 2" in caplog.text


def test_only_a_csv_file_with_accents_gets_the_mark_that_excel_needs(tmp_path):
    assert written(tmp_path / "a.csv", "café").read_bytes() == "\ufeffx,y\ncafé,end\n".encode()
    assert written(tmp_path / "b.csv", "cafe").read_bytes() == b"x,y\ncafe,end\n"
    assert written(tmp_path / "c.tsv", "café").read_bytes() == "x\ty\ncafé\tend\n".encode()


def test_a_long_run_of_digits_is_guarded_in_one_pass(tmp_path):
    text = "-" + "1" * 100_000 + "x"
    with written(tmp_path / "a.csv", text).open() as stream:
        assert list(csv.reader(stream))[1] == ["'" + text, "end"]
