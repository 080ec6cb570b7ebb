"""The line at the top of the page: which data this is."""

from typing import Any

import meta_data
from vlmboard.board.source import Snapshot

_PROBLEMS_LISTED = 50


def feed_version(snapshot: Snapshot) -> str:
    return (
        f"{snapshot.digest}-{snapshot.kind}-{snapshot.obtained.timestamp():.0f}-{snapshot.refresh_failed:d}"
    )


def feed_status(snapshot: Snapshot) -> dict[str, Any]:
    board = snapshot.board
    return {
        "version": feed_version(snapshot),
        "digest": snapshot.digest,
        "kind": snapshot.kind,
        "intro": meta_data.LEADERBOARD_INTRODUCTION.format(
            len(board.models), board.published_benchmarks, snapshot.date
        ),
        "label": snapshot.label + ("; the last update failed" if snapshot.refresh_failed else ""),
        "problems": snapshot.problems[:_PROBLEMS_LISTED],
        "problemCount": len(snapshot.problems),
    }
