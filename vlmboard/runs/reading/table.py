"""Any table as a stream of records. Its content decides how it is read, never its name."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO

from vlmboard.errors import InputError, quoted
from vlmboard.limits import RUN_BYTES, RUN_ROWS
from vlmboard.runs.limits import past_limit
from vlmboard.runs.reading import grid
from vlmboard.runs.reading.archive import SIGNATURES, SIZE_LIMIT, Archive
from vlmboard.runs.reading.cells import fold
from vlmboard.runs.reading.decoding import decode
from vlmboard.runs.reading.delimited import delimited_rows, find_separator
from vlmboard.runs.reading.json_records import document_records, json_layout, line_records
from vlmboard.runs.reading.log import NumberedRecord, ReadingLog
from vlmboard.runs.reading.sources import Source
from vlmboard.runs.reading.workbook import Workbook

_Pass = Callable[[ReadingLog], Iterator[NumberedRecord]]


@dataclass(frozen=True)
class Table:
    """`records` come with their line, row or record number. Cells of a CSV or XLSX are all text."""

    records: Iterator[NumberedRecord]
    log: ReadingLog
    share_read: Callable[[], float]
    preview: Callable[[], Iterator[NumberedRecord]]
    """The same records, unlogged, for a look at the first few before `records` is read."""


@contextmanager
def open_table(source: Source, names: Iterable[str], *, most_rows: int = RUN_ROWS) -> Iterator[Table]:
    """Open a table. `names` are columns that it may have, which tell its header from a title."""
    known = frozenset(map(fold, names))
    log = ReadingLog(source.name)
    with source.open() as stream:
        size = stream.seek(0, os.SEEK_END)
        if size > RUN_BYTES:
            raise past_limit(source.name, SIZE_LIMIT)
        stream.seek(0)
        reader = _workbook if stream.read(4) in SIGNATURES else _text
        read, row_bound = reader(source, stream, known, log)

        def preview() -> Iterator[NumberedRecord]:
            return _limited(read, ReadingLog(log.name, log.unit), most_rows)

        if row_bound > most_rows:
            # Counting is far quicker than scoring, so a file with too many rows is refused before the work.
            for _ in preview():
                pass
        yield Table(_limited(read, log, most_rows), log, lambda: stream.tell() / max(size, 1), preview)


def _limited(read: _Pass, log: ReadingLog, most_rows: int) -> Iterator[NumberedRecord]:
    for count, record in enumerate(read(log), 1):
        if count > most_rows:
            raise past_limit(log.name, f"{most_rows:,} rows")
        yield record


def _text(source: Source, stream: IO[bytes], known: Collection[str], log: ReadingLog) -> tuple[_Pass, int]:
    text = decode(stream, log)
    layout = json_layout(text)
    if layout == "document":
        return partial(document_records, text, known), text.count("{")
    lines = text.count("\n") or text.count("\r")
    if layout == "lines":
        return partial(line_records, text), lines + 1
    separator = find_separator(text, known)
    return lambda log: grid.records(delimited_rows(text, separator, log), known, log, pad=False), lines


def _workbook(
    source: Source, stream: IO[bytes], known: Collection[str], log: ReadingLog
) -> tuple[_Pass, int]:
    archive = Archive(stream, source.name)
    if not archive.is_workbook:
        raise InputError(f"{source.name} is a zip inside a zip or folder. Give it on its own.")
    source.allowance.spend(archive.unpacked_size, source.name)
    book = Workbook(archive, source.name)

    def known_names(sheet: str) -> int:
        head = [cells for _, cells in grid.take_head(book.rows(sheet))]
        return grid.find_header(head, known)[1] if head else -1

    sheet = next(iter(book.sheets))
    if len(book.sheets) > 1:
        merits = {sheet: known_names(sheet) for sheet in book.sheets}
        sheet = max(merits, key=merits.__getitem__)
        if sum(merit > 0 for merit in merits.values()) > 1:
            log.remarks.append(f"{source.name} has several sheets. Only {quoted(sheet)} was read.")
    log.unit = "row"
    return lambda log: grid.records(book.rows(sheet), known, log, pad=True), book.most_rows(sheet)
