"""Tables as people save them: the one place where their rows are read and written."""

from entailkit.tables.columns import Columns, Row, Table
from entailkit.tables.reading import read_table, read_word_list
from entailkit.tables.writing import TableFormat, table_writer

__all__ = [
    "Columns",
    "Row",
    "Table",
    "TableFormat",
    "read_table",
    "read_word_list",
    "table_writer",
]
