"""`vlmboard score`: a run in both readings."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from vlmboard.cli.output import warn
from vlmboard.errors import InputError, quoted
from vlmboard.formats import FORMATS
from vlmboard.runs.export import export_report
from vlmboard.runs.report import Note
from vlmboard.runs.score import ROLES, TASKS, Progress, score_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a log, results file, harness output or table"
    )
    add_run_options(parser)
    parser.add_argument(
        "--also",
        action="append",
        default=[],
        type=str.upper,
        metavar="METRIC",
        help="METEOR or SPICE, for instruction generation (needs Java)",
    )
    parser.add_argument("--verdicts", type=Path, metavar="CSV", help="also write each sample's verdicts here")


def run(args: argparse.Namespace) -> None:
    with progress_line() as progress:
        report = score_run(
            args.file,
            task=args.task,
            columns=chosen_columns(args),
            coords=args.coords,
            progress=progress,
            java_metrics=args.also,
        )
    if args.verdicts and report.totals_only:
        raise InputError(f"{report.name} holds totals only, so there are no verdicts to write.")
    if args.verdicts:
        save(args.verdicts, report.samples.write_csv, [args.file])
    warn_of(note for part in (report, *report.others) for note in part.notes)
    if report.others and args.format == "json":
        warn(f'{report.name} has more tasks than {report.task}. They are under "others"; --task picks one.')
    sys.stdout.write(export_report(report, args.format))


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--task", help=f"{', '.join(TASKS)} (default: as the file shows)")
    add("--column", action="append", default=[], metavar="ROLE=NAME", help=f"roles: {', '.join(ROLES)}")
    add("--coords", choices=("unit", "thousand", "pixel"), help="the scale of the answers' coordinates")
    add("--format", choices=FORMATS, default="text")


def chosen_columns(args: argparse.Namespace) -> dict[str, str]:
    columns = {}
    for choice in args.column:
        role, _, name = choice.partition("=")
        if not name.strip():
            raise InputError(f"--column takes ROLE=NAME, such as truth=label, not {quoted(choice)}.")
        columns[role.strip().lower()] = name.strip()
    return columns


def warn_of(notes: Iterable[Note]) -> None:
    for note in notes:
        if note.warning:
            warn(note.text)


def save(path: Path, write: Callable[[TextIO], None], inputs: Iterable[Path]) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(f"{path.name} is the run itself. Choose another name to write to.")
    with path.open("w", encoding="utf-8", newline="") as out:
        write(out)


@contextmanager
def progress_line() -> Iterator[Progress | None]:
    """On a terminal, one line that is wiped when the work ends."""
    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield lambda share, step: print(f"\r{step:<10}{share:4.0%}", end="", file=sys.stderr, flush=True)
    finally:
        print("\r" + " " * 14, end="\r", file=sys.stderr, flush=True)
