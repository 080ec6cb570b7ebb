"""A report or a comparison as text, CSV, Markdown, LaTeX or JSON."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from scoring.stats import Interval
from vlmboard.errors import unknown_name
from vlmboard.formats import FORMATS, WRITERS, Cell, Heading, Sheet, to_text
from vlmboard.runs.compare import RunComparison
from vlmboard.runs.report import ALL_READINGS, Estimate, Figures, Note, Report
from vlmboard.runs.task_names import BIASED

__all__ = ["comparison_document", "export_comparison", "export_report", "report_document"]

_DECIMALS = 4
_FLIPS_PRINTED = 10
_FLIPS_IN_JSON = 10_000


def export_report(report: Report, format_name: str) -> str:
    """Warnings are in the JSON alone. With any other format, show them beside it."""
    _check(format_name)
    if format_name == "json":
        return _json(report_document(report))
    reports = [report, *report.others]
    if format_name == "csv":
        titles = ("task", "by", "group", "n", "metric", "reading", "value", "low", "high")
        return WRITERS["csv"](
            Sheet(list(map(Heading, titles)), [row for part in reports for row in _long_rows(part)])
        )
    parts: list[str] = []
    for part in reports:
        parts += map(WRITERS[format_name], _sheets(part, format_name))
        parts += _remarks(part.notes) if format_name == "text" else []
    return "\n".join(parts)


def report_document(report: Report) -> dict[str, Any]:
    document: dict[str, Any] = {
        "task": report.task,
        "n": report.n,
        "file": report.name,
        "headline": report.headline,
        "metrics": {"reference": None, "tolerant": None, **_values(report.metrics, report.readings)},
        "intervals": _intervals(report.metrics, report.readings),
        "breakdowns": {
            part.by: {
                group.name: {
                    "n": group.n,
                    "metrics": _values(group.metrics, report.readings),
                    "intervals": _intervals(group.metrics, report.readings),
                }
                for group in part.groups
            }
            for part in report.breakdowns
        },
        "unreadable": None if report.totals_only else report.unreadable,
        "differing": None if report.totals_only else report.differing,
        "columns": report.columns,
        "coords": report.convention,
        "notes": [note.text for note in report.notes],
    }
    if report.task == BIASED and report.breakdowns:
        _add_accuracy_by_topic(document, report)
    if report.others:
        document["others"] = [report_document(other) for other in report.others]
    return document


def export_comparison(comparison: RunComparison, format_name: str) -> str:
    _check(format_name)
    if format_name == "json":
        return _json(comparison_document(comparison))
    results = sorted(comparison.by_reading.items(), key=lambda item: item[0] != comparison.reading)
    rows: list[list[Cell]]
    if format_name == "csv":
        titles = (
            "task",
            "n",
            "metric",
            "reading",
            "a",
            "b",
            "difference",
            "low",
            "high",
            "only_a",
            "only_b",
            "p_value",
            "test",
        )
        rows = [
            [
                *(
                    comparison.task,
                    comparison.n,
                    comparison.metric,
                    reading,
                    result.a,
                    result.b,
                    result.difference,
                ),
                *(result.interval or (None, None)),
                *(result.only_a, result.only_b, result.p_value, result.test),
            ]
            for reading, result in results
        ]
        return WRITERS["csv"](Sheet(list(map(Heading, titles)), rows))
    headings = [
        Heading("Reading"),
        *(Heading(title, _DECIMALS) for title in ("A", "B", "A - B", "95% interval")),
        *(Heading(title, 0) for title in ("A better", "B better", "p")),
        Heading("Test"),
    ]
    rows = [
        [
            *(reading, result.a, result.b, result.difference, _range(result.interval)),
            *(result.only_a, result.only_b, f"{result.p_value:.3g}", result.test),
        ]
        for reading, result in results
    ]
    a, b = comparison.a, comparison.b
    caption = (
        f"{a.title}: {comparison.metric} on {comparison.n:,} shared samples. "
        f"A is {a.name}, and B is {b.name}."
    )
    table = WRITERS[format_name](Sheet(headings, rows, caption))
    return (
        "\n".join([table, *_flip_table(comparison), *_remarks(comparison.notes)])
        if format_name == "text"
        else table
    )


def comparison_document(comparison: RunComparison) -> dict[str, Any]:
    return {
        "task": comparison.task,
        "n": comparison.n,
        "metric": comparison.metric,
        "reading": comparison.reading,
        **comparison.result._asdict(),
        "files": [comparison.a.name, comparison.b.name],
        "readings": {reading: result._asdict() for reading, result in comparison.by_reading.items()},
        "unmatched": {
            side: {"n": unmatched.n, "ids": list(unmatched.labels)}
            for side, unmatched in (("a", comparison.unmatched_a), ("b", comparison.unmatched_b))
        },
        "flipped": [
            {"id": flip.a.label, "a": flip.score_a, "b": flip.score_b}
            for flip in comparison.flips(0, _FLIPS_IN_JSON)
        ],
        "notes": [note.text for note in comparison.notes],
    }


def _check(format_name: str) -> None:
    if format_name not in FORMATS:
        raise unknown_name("format", format_name, FORMATS)


def _json(document: dict[str, Any]) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _values(figures: Figures, readings: Sequence[str]) -> dict[str, Any]:
    return {
        reading: {
            metric: found[reading].value if reading in found else None for metric, found in figures.items()
        }
        for reading in readings
    }


def _intervals(figures: Figures, readings: Sequence[str]) -> dict[str, Any]:
    return {
        reading: {
            metric: found[reading].interval if reading in found else None for metric, found in figures.items()
        }
        for reading in readings
    }


def _add_accuracy_by_topic(document: dict[str, Any], report: Report) -> None:
    """lmms-eval has this breakdown among the metrics."""
    for reading in report.readings:
        metrics = document["metrics"][reading]
        topics = {
            name: group["metrics"][reading]["accuracy"]
            for name, group in document["breakdowns"]["topic"].items()
        }
        metrics["accuracy_by_topic"] = {**topics, "overall": metrics["accuracy"]}


def _long_rows(report: Report) -> Iterator[list[Cell]]:
    tables = [("", "", report.n, report.metrics)]
    tables += [
        (part.by, group.name, group.n, group.metrics) for part in report.breakdowns for group in part.groups
    ]
    for by, group, n, figures in tables:
        for metric, found in figures.items():
            for reading in filter(found.__contains__, ALL_READINGS):
                value, interval = found[reading]
                yield [report.task, by, group, n, metric, reading, value, *(interval or (None, None))]


def _sheets(report: Report, format_name: str) -> Iterator[Sheet]:
    headings = [
        Heading(title, _DECIMALS)
        for reading in report.readings
        for title in (reading.title(), "95% interval")
    ]

    def cells(found: dict[str, Estimate]) -> Iterator[Cell]:
        for reading in report.readings:
            yield from (
                (found[reading].value, _range(found[reading].interval)) if reading in found else (None, None)
            )

    caption = f"{report.title} ({report.task}): {report.name}" + (
        f", {report.n:,} samples." if report.n else "."
    )
    if format_name != "text" and not report.totals_only:
        # A table in a paper travels without the warnings.
        caption += " Reference is what lmms-eval reports. Tolerant is not the benchmark's own figure."
    yield Sheet(
        [Heading("Metric"), *headings],
        [[metric, *cells(found)] for metric, found in report.metrics.items()],
        caption,
    )
    for part in report.breakdowns:
        rows = [[group.name, group.n, *cells(group.metrics[part.metric])] for group in part.groups]
        yield Sheet(
            [Heading(part.by.capitalize()), Heading("n", 0), *headings], rows, f"{part.metric} by {part.by}"
        )
    if not report.totals_only:
        unreadable = report.unreadable
        counts: list[list[Cell]] = [
            ["Unreadable in the reference reading", unreadable["reference"]],
            ["Unreadable in the tolerant reading", unreadable["tolerant"]],
            ["Judged differently by the two", report.differing],
        ]
        yield Sheet([Heading("Answers"), Heading("n", 0)], counts)


def _flip_table(comparison: RunComparison) -> list[str]:
    flips = comparison.flips(0, _FLIPS_PRINTED)
    headings = [
        Heading("Sample"),
        Heading("Truth"),
        Heading("A", 2),
        Heading("A's answer"),
        Heading("B", 2),
        Heading("B's answer"),
    ]
    rows = [
        (a.label, _end(a.truth), score_a, _end(a.answer), score_b, _end(b.answer))
        for a, b, score_a, score_b in flips
    ]
    caption = f"Flipped in the {comparison.reading} reading ({len(flips)} of {comparison.flip_count:,})"
    return [to_text(Sheet(headings, rows, caption))] if flips else []


def _remarks(notes: Sequence[Note]) -> list[str]:
    lines = [
        "".join(sign if sign.isprintable() else " " for sign in note.text) + "\n"
        for note in notes
        if not note.warning
    ]
    return ["".join(lines)] if lines else []


def _range(interval: Interval | None) -> str | None:
    return None if interval is None else f"{interval.low:.{_DECIMALS}f} to {interval.high:.{_DECIMALS}f}"


def _end(text: str) -> str:
    """A long reply tends to have its answer last."""
    words = " ".join(text[-200:].split())
    return words if len(words) <= 36 else "…" + words[-35:]
