"""`vlmboard fetch`."""

import argparse
from pathlib import Path

import meta_data
from vlmboard.board.cache import cache_file, write_atomically
from vlmboard.board.source import fetch_feed, is_url
from vlmboard.cli.source_options import location, offline_by_environment, warn_of_problems
from vlmboard.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", metavar="URL", help="the address to fetch (default: OpenCompass's)")
    parser.add_argument("--to", metavar="FILE", type=Path, help="write here, and leave the cache alone")


def run(args: argparse.Namespace) -> None:
    url = location(args)
    if url and not is_url(url):
        raise InputError(f"Can't fetch {url}: it isn't an http(s) address")
    if offline_by_environment(url):
        raise InputError(f"Can't fetch {url or meta_data.URL}: VLMBOARD_OFFLINE is set")
    fetched = fetch_feed(url)
    # Fetching from a mirror is how a machine that can't reach OpenCompass fills its usual cache.
    targets = [args.to] if args.to else list(dict.fromkeys([cache_file(), cache_file(url)]))
    for target in targets:
        try:
            write_atomically(target, fetched.content)
        except (OSError, ValueError) as error:
            raise InputError(f"Can't write {target}: {getattr(error, 'strerror', error)}") from None
    feed = fetched.feed
    warn_of_problems(feed.problems)
    dated = f"dated {feed.time:%Y-%m-%d}" if feed.time else "undated"
    print(f"Saved {len(feed.models)} models, {dated}, from {fetched.url} to {targets[0]}")
