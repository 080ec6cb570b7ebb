import json
import shutil

import pytest


@pytest.fixture(scope="session")
def java_tokenize():
    """pycocoevalcap's tokenizer: captions in, one string of tokens for each out."""
    module = pytest.importorskip("pycocoevalcap.tokenizer.ptbtokenizer")
    if not shutil.which("java"):
        pytest.skip("Java is absent")

    def run(captions):
        tokenized = module.PTBTokenizer().tokenize({row: [{"caption": c}] for row, c in enumerate(captions)})
        return [tokenized[row][0] for row in range(len(captions))]

    return run


@pytest.fixture(scope="session")
def real_pairs(shared_data):
    lines = (shared_data / "runs" / "screenspot-descriptions-gpt-4o.jsonl").read_bytes().splitlines()
    rows = [json.loads(line) for line in lines]
    return [row["instruction"] for row in rows], [row["description"] for row in rows]
