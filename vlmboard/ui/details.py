"""One model's facts, and the arithmetic behind its averages."""

import math

import numpy as np

from vlmboard.board.feed import Model
from vlmboard.board.table import leaderboard
from vlmboard.board.uncertainty import Z
from vlmboard.board.view import View
from vlmboard.errors import unknown_name
from vlmboard.ui import grid
from vlmboard.ui.call import Call, Json
from vlmboard.ui.ranking import table_for


def details(call: Call) -> Json:
    board, name = call.board, call.text("model")
    if name not in board.position:
        raise unknown_name("model", name, board.position)
    position = board.position[name]
    model = board.models[position]
    benchmarks = (
        (call.view.benchmark_on(board),) if call.text("table") == "benchmark" else call.view.benchmarks
    )
    rows = []
    for benchmark in benchmarks:
        headline = board.headline(benchmark)
        rank = headline.ranks[position]
        rows.append(
            [
                benchmark,
                grid.fixed(headline.raw[position], board.decimals(benchmark, headline.field)),
                f"÷ {headline.scale}",
                grid.fixed(headline.scaled[position], 2),
                None if headline.errors is None else grid.fixed(Z * headline.errors[position], 1),
                None if math.isnan(rank) else f"{rank:.0f} of {headline.count}",
            ]
        )
    numbers = [
        grid.column(title, number=True) for title in ("Score", "Scale", "Counts as", "± (95%)", "Rank")
    ]
    return {
        "name": name,
        "link": model.url,
        "standing": _standing(call, position),
        "facts": _facts(model),
        "table": grid.grid([grid.column("Benchmark"), *numbers], rows),
        "arithmetic": [] if call.text("table") == "benchmark" else _arithmetic(call, position),
    }


def _standing(call: Call, position: int) -> str:
    table = table_for(call)
    for row in np.flatnonzero((table.positions == position) & (table.best_ranks > 0)):
        ahead, behind = int(table.best_ranks[row]) - 1, table.ranked - int(table.worst_ranks[row])
        return (
            f"Among the {table.ranked} ranked models shown, it is clearly ahead of {behind} and clearly "
            f"behind {ahead}, and can't be told apart from {table.ranked - 1 - ahead - behind}."
        )
    return ""


def _facts(model: Model) -> list[tuple[str, str | None]]:
    verified = "verified by OpenCompass" if model.verified else "not verified by OpenCompass"
    return [
        ("Organisation", model.org or None),
        ("Parameters", None if model.params is None else f"{model.params:g}B"),
        ("Language model", model.language_model or None),
        ("Vision model", model.vision_model or None),
        ("Type", {True: "open source", False: "API", None: None}[model.open_source]),
        ("Evaluated", model.evaluated.isoformat() if model.evaluated else None),
        ("Results", "self-reported" if model.self_reported else verified),
    ]


def _arithmetic(call: Call, position: int) -> list[str]:
    benchmarks = call.view.benchmarks
    if not benchmarks:
        return ["No benchmark is selected, so there is no average."]
    # The results are the leaderboard's own, so that they can't differ from it in the last digit.
    table = leaderboard(call.board, View(benchmarks=benchmarks))
    row = int(np.flatnonzero(table.positions == position)[0])
    if lacking := table.lacking(row):
        return [f"There is no average, because it lacks {', '.join(lacking)}."]
    headlines = [call.board.headline(name) for name in benchmarks]
    scores = " + ".join(f"{round(float(headline.scaled[position]), 4):.10g}" for headline in headlines)
    ranks = " + ".join(f"{headline.ranks[position]:.0f}" for headline in headlines)
    shown_score, shown_rank = (table.columns[title].values[row] for title in ("Avg Score", "Avg Rank"))
    return [
        f"Avg Score = ({scores}) / {len(headlines)} = {table.scores[row]:.4f}, shown as {shown_score:.1f}",
        f"Avg Rank = ({ranks}) / {len(headlines)} = {shown_rank:.2f}",
    ]
