"""The Compare tab. The first model is the baseline for every difference."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from vlmboard.board.board import Board
from vlmboard.board.table import average, leaderboard
from vlmboard.board.uncertainty import Floats, Ints, beyond_error
from vlmboard.board.view import View
from vlmboard.ui import grid
from vlmboard.ui.call import Call, Json
from vlmboard.ui.figures import PALETTE, bars, figure, plain, short
from vlmboard.ui.ranking import gone_models

_SUGGESTED = 3


def compare(call: Call) -> Json:
    board, view = call.board, call.view
    choices: Json = {
        "models": sorted(board.position, key=str.casefold),
        "compared": view.compare,
        "gone": gone_models(call),
    }
    if len(view.compare) < 2:
        top = leaderboard(board, view).models(slice(_SUGGESTED))
        return {**choices, "suggested": [model.name for model in top]}
    positions = np.array([board.position[name] for name in view.compare])
    names = [_name(board, position) for position in positions]
    columns = [grid.column(name, number=True, wrap=True) for name in names]
    benchmark = view.benchmark or next(
        (name for name in view.benchmarks if name != "MMBench_V11" and name in board.benchmarks),
        board.benchmarks[0],
    )
    return {
        **choices,
        "differences": grid.grid(
            [grid.column("Benchmark"), *columns], _headline_rows(board, view, positions)
        ),
        "figures": [_radar(board, view.benchmarks, positions, names)] if view.benchmarks else [],
        "benchmarks": board.benchmarks,
        "benchmark": benchmark,
        "subScores": grid.grid(
            [grid.column("Sub-score"), *columns], _field_rows(board, benchmark, positions)
        ),
    }


def _name(board: Board, position: int) -> str:
    model = board.models[position]
    return f"{model.name} (self-reported)" if model.self_reported else model.name


def _headline_rows(board: Board, view: View, positions: Ints) -> list[list[grid.GridCell]]:
    headlines = [board.headline(name) for name in view.benchmarks]
    rows = [_row("Avg Score", *average(headlines, positions), decimals=1, tested=True)]
    for name, headline in zip(view.benchmarks, headlines, strict=True):
        errors = None if headline.errors is None else headline.errors[positions] * headline.scale
        decimals = board.decimals(name, headline.field)
        rows.append(_row(name, headline.raw[positions], errors, decimals=decimals, tested=True))
    return rows


def _field_rows(board: Board, benchmark: str, positions: Ints) -> list[list[grid.GridCell]]:
    return [
        _row(field, values, None, decimals=board.decimals(benchmark, field), tested=False)
        for field in board.fields(benchmark)
        if not np.isnan(values := board.column(benchmark, field)[positions]).all()
    ]


def _row(
    title: str, values: Floats, errors: Floats | None, *, decimals: int, tested: bool
) -> list[grid.GridCell]:
    gaps = values - values[0]
    clear = np.zeros(len(values), bool) if errors is None else beyond_error(abs(gaps), errors, errors[:1])
    shown = values.round(decimals)
    cells: list[grid.GridCell] = [
        {"text": title, "note": "no interval"} if tested and errors is None else title
    ]
    for index, (value, gap) in enumerate(zip(shown.tolist(), gaps.tolist(), strict=True)):
        cell: Json = {"text": grid.fixed(value, decimals), "best": not (shown > value).any()}
        if index and not math.isnan(gap):
            cell["note"] = f"{gap:+z.{decimals}f}"
        if clear[index]:
            cell["note"] += " ▲" if gap > 0 else " ▼"
            cell.update(tone="good" if gap > 0 else "bad", hint="Beyond sampling error")
        cells.append(None if math.isnan(value) else cell)
    return cells


def _radar(board: Board, benchmarks: Sequence[str], positions: Ints, names: Sequence[str]) -> Json:
    scores = [
        [
            None if math.isnan(score := board.headline(name).scaled[position]) else round(score, 2)
            for name in benchmarks
        ]
        for position in positions
    ]
    caption = "Scores as they count in Avg Score. A missing score is a gap."
    styled = list(zip(names, scores, PALETTE, strict=False))
    if len(benchmarks) < 3:
        series = [
            go.Bar(
                name=short(name, 44),
                orientation="h",
                x=values,
                y=list(range(len(values))),
                marker_color=colour,
            )
            for name, values, colour in styled
        ]
        return bars(
            "Profile", benchmarks, series, "Score", caption=f"{caption} A radar needs three benchmarks."
        )
    axes = [plain(name) for name in benchmarks]
    rings = [
        go.Scatterpolar(
            name=short(name, 44),
            r=[*values, values[0]],
            theta=[*axes, axes[0]],
            mode="lines+markers",
            connectgaps=False,
            line_color=colour,
            hovertemplate="%{theta}: %{r}",
        )
        for name, values, colour in styled
    ]
    return figure(
        "Profile",
        rings,
        height=440,
        caption=caption,
        margin={"l": 80, "r": 80, "t": 30, "b": 30},
        legend={"y": -0.08, "yanchor": "top"},
        polar={
            "angularaxis": {"direction": "clockwise", "categoryarray": axes, "type": "category"},
            "radialaxis": {
                "rangemode": "tozero",
                "angle": 90,
                "tickangle": 90,
                "showline": False,
                "ticks": "",
            },
        },
    )
