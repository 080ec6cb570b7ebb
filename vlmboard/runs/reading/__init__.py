"""The one reader of users' tables, whatever program saved them."""

from vlmboard.runs.reading.cells import as_number, as_text, fold
from vlmboard.runs.reading.log import ReadingLog, Record
from vlmboard.runs.reading.sources import Source, find_sources, one_source, text_source
from vlmboard.runs.reading.table import Table, open_table

__all__ = [
    "ReadingLog",
    "Record",
    "Source",
    "Table",
    "as_number",
    "as_text",
    "find_sources",
    "fold",
    "one_source",
    "open_table",
    "text_source",
]
