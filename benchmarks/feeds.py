"""Seeded feeds of any size, shaped like the real one."""

import json
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vlmboard.resources import asset

REAL_SIZE = 285


def seeded_feed(count: int, seed: int = 0) -> bytes:
    """Each model is one of the starter's, with its benchmarks and gaps, at another level and with noise."""
    chance = random.Random(seed)
    starter = json.loads(asset("starter-feed.json").read_bytes())
    originals = list(starter["results"].values())
    # The real feed's models have more benchmarks than the starter's newer ones.
    weights = [len(model) for model in originals]
    results = {}
    for number, original in enumerate(chance.choices(originals, weights, k=count)):
        name = f"{original['META']['Method'][0]}-{number}"
        level = chance.uniform(0.6, 1.0)
        results[name] = {"META": {**original["META"], "Method": [name, f"https://example.org/{number}"]}}
        for benchmark, fields in original.items():
            if benchmark != "META":
                factor = level * chance.uniform(0.94, 1.0)
                results[name][benchmark] = {
                    field: round(value * factor, 0 if isinstance(value, int) else 1)
                    if isinstance(value, int | float)
                    else value
                    for field, value in fields.items()
                }
    return json.dumps({"time": starter["time"], "results": results}).encode()


@contextmanager
def feed_file(count: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "feed.json")
        path.write_bytes(seeded_feed(count))
        yield path
