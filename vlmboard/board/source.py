"""Decides which feed is shown (live, cached, a file or the starter) and keeps it fresh."""

import hashlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

import meta_data
from vlmboard import limits
from vlmboard.board.board import Board
from vlmboard.board.cache import cache_file, write_atomically
from vlmboard.board.feed import Feed, feed_too_large, parse_feed
from vlmboard.errors import InputError
from vlmboard.resources import asset

if TYPE_CHECKING:
    from vlmboard.board.fetch import Download

Kind = Literal["live", "cached", "file", "starter"]

FRESH_SECONDS = 3600
_RETRY_SECONDS = 300
_FILE_POLL_SECONDS = 2
_MODELS_BEHIND_STARTER = 285


@dataclass(frozen=True)
class Snapshot:
    """One feed. A request takes one Snapshot and reads nothing else, so it can't see two feeds mixed."""

    board: Board
    kind: Kind
    origin: str
    time: datetime | None
    problems: tuple[str, ...]
    digest: str
    obtained: datetime
    refresh_failed: bool = False

    @property
    def date(self) -> str:
        return self.time.date().isoformat() if self.time else "unknown"

    @property
    def label(self) -> str:
        obtained = f"{self.obtained:%Y-%m-%d %H:%M} UTC"
        of_origin = f" from {self.origin}" if self.origin else ""
        return {
            "live": f"live feed{of_origin}, fetched {obtained}",
            "cached": f"cached copy{of_origin}, fetched {obtained}",
            "file": f"file {self.origin}",
            "starter": f"starter feed: {len(self.board.models)} of {_MODELS_BEHIND_STARTER} models, "
            "ranked among those only",
        }[self.kind]


class Source:
    """`location` is a file or an address that the user named, or None for OpenCompass's feed."""

    def __init__(self, location: str | None, *, offline: bool, warn: Callable[[str], None]) -> None:
        self._url = location if location and is_url(location) else None
        self._file = Path(location).expanduser() if location and not self._url else None
        self._offline = offline
        self._warn = warn
        self._stopped = threading.Event()
        self._file_stamp = _stamp(self._file)
        self.current = self._first_snapshot()

    def refresh(self) -> None:
        """Read the source again. A failure is an InputError, and the data shown stays."""
        try:
            fresh = _read_file(self._file, "file", self._file.name) if self._file else self._download()
        except InputError:
            kind = "cached" if self.current.kind == "live" else self.current.kind
            self.current = replace(self.current, kind=kind, refresh_failed=True)
            raise
        self.current = (
            replace(fresh, board=self.current.board) if fresh.digest == self.current.digest else fresh
        )

    def refresh_if_due(self) -> None:
        """For a command that runs once. Only the usual feed may fall back on an older copy."""
        if self._file or self._offline or self.current.kind == "live":
            return
        if self._url:
            self.refresh()
        elif (
            self.current.kind == "starter" or time.time() - self.current.obtained.timestamp() > FRESH_SECONDS
        ):
            self._refresh_or_warn()

    def start_refreshing(self) -> None:
        if self._file or not self._offline:
            threading.Thread(target=self._keep_fresh, name="feed refresh", daemon=True).start()

    def stop_refreshing(self) -> None:
        self._stopped.set()

    def _keep_fresh(self) -> None:
        wait = FRESH_SECONDS if self.current.kind == "live" else 0
        while not self._stopped.wait(wait):
            if self._file is None:
                wait = FRESH_SECONDS if self._refresh_or_warn() else _RETRY_SECONDS
                continue
            wait = _FILE_POLL_SECONDS
            if (stamp := _stamp(self._file)) != self._file_stamp:
                self._file_stamp = stamp
                self._refresh_or_warn()

    def _refresh_or_warn(self) -> bool:
        try:
            self.refresh()
        except InputError as error:
            self._warn(f"{error}. Showing the {self.current.label}.")
            return False
        return True

    def _first_snapshot(self) -> Snapshot:
        if self._file:
            return _read_file(self._file, "file", self._file.name)
        cached = cache_file(self._url)
        try:
            if _stamp(cached):
                return _read_file(cached, "cached", _host(self._url) if self._url else "")
        except InputError as error:
            self._warn(f"{error}. This cached copy is ignored.")
        if self._url is None:
            return _read_file(asset("starter-feed.json"), "starter", "")
        if self._offline:
            raise InputError(f"Can't read {self._url}: VLM Board is offline and has no cached copy of it")
        return self._download()

    def _download(self) -> Snapshot:
        fetched = fetch_feed(self._url)
        try:
            write_atomically(cache_file(self._url), fetched.content)
        except OSError as error:
            self._warn(f"Can't write the cache {cache_file(self._url)}: {error.strerror}.")
        return _snapshot(fetched.content, fetched.feed, "live", _host(fetched.url), time.time())


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def fetch_feed(url: str | None) -> "Download":
    # requests takes longer to import than an offline table takes to print.
    from vlmboard.board import fetch

    return fetch.download([url] if url else [meta_data.URL, meta_data.MIRROR_URL], fetch.Patience())


def _read_file(path: Path, kind: Kind, origin: str) -> Snapshot:
    try:
        status = path.stat()
        if status.st_size > limits.FEED_BYTES:
            raise feed_too_large()
        with path.open("rb") as file:
            content = file.read(limits.FEED_BYTES + 1)
        return _snapshot(content, parse_feed(content), kind, origin, status.st_mtime)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"Can't read {path}: {error}") from None


def _snapshot(content: bytes, feed: Feed, kind: Kind, origin: str, obtained: float) -> Snapshot:
    # The feed's own time isn't always updated with its content, so the bytes identify it.
    digest = hashlib.sha256(content).hexdigest()[:16]
    when = datetime.fromtimestamp(obtained, UTC)
    return Snapshot(Board(feed.models), kind, origin, feed.time, feed.problems, digest, when)


def _stamp(path: Path | None) -> tuple[int, int] | None:
    try:
        return (path.stat().st_mtime_ns, path.stat().st_size) if path else None
    except OSError:
        return None


def _host(url: str) -> str:
    """Visitors see this, and the rest of an address may hold a password or a token."""
    return urlsplit(url).hostname or ""
