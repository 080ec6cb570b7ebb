"""Any table as a stream of records. Its content decides how it is read, never its name."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO

from vlmboard.errors import InputError, quoted
from vlmboard.limits import MB, RUN_BYTES, RUN_ROWS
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


@dataclass(frozen=True)
class Table:
    """`records` come with their line, row or record number. Cells of a CSV or XLSX are all text."""

    records: Iterator[NumberedRecord]
    preview: Callable[[], Iterator[NumberedRecord]]
    """The same records, unlogged, for a look at the first few before `records` is read."""
    log: ReadingLog
    share_read: Callable[[], float]
    unpacked_bytes: int
    keyed: bool
    """Whether each record names its own fields, as in JSON. Otherwise one that lacks a field is cut short."""

    def check_size(self, most_bytes: int, purpose: str) -> None:
        """For a caller that keeps all records, and so takes less than the limit for runs."""
        if self.unpacked_bytes > most_bytes:
            raise past_limit(self.log.name, f"{most_bytes // MB} MB for {purpose}")


@dataclass(frozen=True)
class _Format:
    read: Callable[[ReadingLog], Iterator[NumberedRecord]]
    most_rows: int
    """A bound that is quick to find."""
    count_rows: Callable[[], int] | None = None
    """Where counting is quicker than reading."""
    unpacked_bytes: int = 0
    keyed: bool = False


@contextmanager
def open_table(source: Source, names: Iterable[str]) -> Iterator[Table]:
    """Open a table. `names` are columns that it may have, which tell its header from a title."""
    known = frozenset(map(fold, names))
    log = ReadingLog(source.name)
    with source.open() as stream:
        size = stream.seek(0, os.SEEK_END)
        if size > RUN_BYTES:
            raise past_limit(source.name, SIZE_LIMIT)
        stream.seek(0)
        form = (
            _workbook(source, stream, known, log)
            if stream.read(4) in SIGNATURES
            else _text(stream, known, log)
        )

        def preview() -> Iterator[NumberedRecord]:
            return form.read(ReadingLog(log.name, log.unit))

        # Counting first means that a file with too many rows is refused before any of it is scored.
        if form.most_rows > RUN_ROWS:
            rows = form.count_rows() if form.count_rows else _count(preview())
            if rows > RUN_ROWS:
                raise past_limit(log.name, f"{RUN_ROWS:,} rows")
        yield Table(
            form.read(log),
            preview,
            log,
            lambda: stream.tell() / max(size, 1),
            form.unpacked_bytes or size,
            form.keyed,
        )


def _count(rows: Iterable[object]) -> int:
    """Stops soon after the limit."""
    return sum(map(bool, islice(rows, RUN_ROWS + 2 * grid.HEAD_ROWS)))


def _text(stream: IO[bytes], known: Collection[str], log: ReadingLog) -> _Format:
    text = decode(stream, log)
    layout = json_layout(text)
    if layout == "document":
        return _Format(partial(document_records, text, known), text.count("{"), keyed=True)
    lines = text.count("\n", "\r") + 1

    def filled_lines(blank: str) -> int:
        return _count(filter(None, (line.strip(blank) for line in islice(text.lines(), 3 * RUN_ROWS))))

    if layout == "lines":
        return _Format(partial(line_records, text), lines, partial(filled_lines, " \t\r\n"), keyed=True)
    separator = find_separator(text, known)

    def rows() -> Iterator[grid.NumberedCells]:
        return delimited_rows(text, separator, ReadingLog(log.name))

    def count_rows() -> int:
        head = [cells for _, cells in grid.take_head(rows())]
        above = grid.find_header(head, known)[0] + 1 if head else 0
        # Without quotes, no row spans lines.
        return (_count(rows()) if text.count('"') else filled_lines(f" \t\r\n{separator}")) - above

    return _Format(
        lambda log: grid.records(delimited_rows(text, separator, log), known, log, pad=False),
        lines,
        count_rows,
    )


def _workbook(source: Source, stream: IO[bytes], known: Collection[str], log: ReadingLog) -> _Format:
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
    return _Format(
        lambda log: grid.records(book.rows(sheet), known, log, pad=True),
        book.most_rows(sheet),
        unpacked_bytes=archive.unpacked_size,
    )
