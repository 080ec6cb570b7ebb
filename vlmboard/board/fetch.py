"""Downloads the feed, within limits on time and size."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import requests
import urllib3

from vlmboard import limits
from vlmboard.board.feed import Feed, feed_too_large, parse_feed
from vlmboard.errors import InputError


@dataclass(frozen=True)
class Patience:
    """Seconds: `silence` without a byte, `deadline` for a whole reply, `pause` before the first retry."""

    silence: float = 10
    deadline: float = 120
    attempts: int = 3
    pause: float = 0.5


@dataclass(frozen=True)
class Download:
    url: str
    content: bytes
    feed: Feed


class _PassingError(InputError):
    """A failure that another attempt may not meet."""


def download(urls: Sequence[str], patience: Patience) -> Download:
    """The first address that gives a whole feed. Each gets its turn before any is tried again."""
    failures: dict[str, str] = {}
    pending = list(urls)
    for attempt in range(patience.attempts):
        time.sleep(patience.pause * attempt if pending else 0)
        for url in list(pending):
            try:
                content = _read(url, patience)
                return Download(url, content, parse_feed(content))
            except InputError as error:
                failures[url] = str(error)
                if not isinstance(error, _PassingError):
                    pending.remove(url)
    raise InputError("Can't read " + "; nor ".join(f"{url}: {why}" for url, why in failures.items()))


def _read(url: str, patience: Patience) -> bytes:
    deadline = time.monotonic() + patience.deadline
    try:
        with requests.get(
            url, stream=True, timeout=patience.silence, hooks={"response": _skip_body}
        ) as reply:
            if reply.status_code != 200:
                passing = reply.status_code >= 500 or reply.status_code in (408, 429)
                raise (_PassingError if passing else InputError)(f"it answered HTTP {reply.status_code}")
            if (reply.raw.length_remaining or 0) > limits.FEED_BYTES:
                raise feed_too_large()
            content = bytearray()
            # read1 returns whatever has arrived, so a trickle can't outlast the deadline.
            while chunk := reply.raw.read1(1 << 16, decode_content=True):
                content += chunk
                if len(content) > limits.FEED_BYTES:
                    raise feed_too_large()
                if time.monotonic() > deadline:
                    raise _PassingError(f"it timed out, unfinished after {patience.deadline:g} s")
            return bytes(content)
    except (requests.Timeout, urllib3.exceptions.TimeoutError):
        raise _PassingError(f"it timed out, silent for {patience.silence:g} s") from None
    except requests.exceptions.SSLError:
        raise InputError("its TLS certificate can't be verified") from None
    except requests.ConnectionError:
        raise _PassingError("no connection could be made") from None
    except (requests.RequestException, urllib3.exceptions.LocationValueError) as error:
        raise InputError(f"the request failed ({type(error).__name__})") from None
    except urllib3.exceptions.HTTPError:
        raise _PassingError("the reply was cut off") from None


def _skip_body(reply: requests.Response, **_: object) -> None:
    """requests reads the body of a redirect whole, with no cap, unless it is closed first."""
    if reply.is_redirect:
        reply.close()
