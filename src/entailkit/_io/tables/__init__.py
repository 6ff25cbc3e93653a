"""Tables as people save them: the one place where their rows are read and written."""

from entailkit._io.tables.columns import Columns, Row, Table
from entailkit._io.tables.detection import read_table, read_word_list
from entailkit._io.tables.records import cell_list
from entailkit._io.tables.writing import TableFormat, table_writer

__all__ = [
    "Columns",
    "Row",
    "Table",
    "TableFormat",
    "cell_list",
    "read_table",
    "read_word_list",
    "table_writer",
]
