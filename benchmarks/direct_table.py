"""The baseline's table: pandas, straight from the feed's dictionaries, with ranks recounted on every call."""

from typing import Any

import numpy as np
import pandas as pd

import meta_data
from vlmboard.board.board import described

Results = dict[str, dict[str, Any]]


def main_table(results: Results, benchmarks: list[str], sizes: list[str], types: list[str]) -> pd.DataFrame:
    benchmarks = [name for name in meta_data.MAIN_FIELDS if name in benchmarks]
    rows = []
    for model in results.values():
        row = _facts(model)
        scores = [_headline(model, name) for name in benchmarks]
        row["Avg Score"] = row["Avg Rank"] = row["unrounded"] = None
        if scores and None not in scores:
            pairs = list(zip(benchmarks, scores, strict=True))
            row["unrounded"] = np.mean([score / described(name).scale for name, score in pairs])
            row["Avg Score"] = round(row["unrounded"], 1)
            row["Avg Rank"] = round(np.mean([_rank(results, name, score) for name, score in pairs]), 2)
        rows.append({**row, **dict(zip(benchmarks, scores, strict=True))})
    return _finished(pd.DataFrame(rows), sizes, types)


def one_benchmark(
    results: Results, name: str, fields: list[str], sizes: list[str], types: list[str]
) -> pd.DataFrame:
    rows = [
        {**_facts(model), "unrounded": _headline(model, name), **{f: model[name].get(f) for f in fields}}
        for model in results.values()
        if name in model
    ]
    return _finished(pd.DataFrame(rows), sizes, types)


def _facts(model: dict[str, Any]) -> dict[str, Any]:
    meta = model["META"]
    return {
        "Method": f'<a href="{meta["Method"][1]}">{meta["Method"][0]}</a>',
        "Param (B)": float(meta["Parameters"].rstrip("B") or "nan"),
        "OpenSource": meta["OpenSource"],
    }


def _headline(model: dict[str, Any], name: str) -> float | None:
    if name == "MMBench_V11":
        parts = [_headline(model, part) for part in meta_data.MMBENCH_V11_PARTS]
        return None if None in parts else float(f"{sum(parts) / 2:.1f}")
    return model.get(name, {}).get(described(name).headline)


def _rank(results: Results, name: str, score: float) -> int:
    return 1 + sum((_headline(other, name) or 0) > score for other in results.values())


def _finished(frame: pd.DataFrame, sizes: list[str], types: list[str]) -> pd.DataFrame:
    size = pd.cut(
        frame["Param (B)"], [0, 4, 10, 20, 40, np.inf], right=False, labels=meta_data.MODEL_SIZE[:-1]
    )
    kind = frame["OpenSource"].map({"Yes": "OpenSource", "No": "API"})
    frame = frame[size.astype(object).fillna("Unknown").isin(sizes) & kind.isin(types)]
    frame = frame.sort_values("unrounded", ascending=False).drop(columns="unrounded")
    frame.insert(0, "Rank", range(1, len(frame) + 1))
    return frame
