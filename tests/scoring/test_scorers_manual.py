import doctest
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "scorers.md"


def test_the_examples_in_the_manual_hold():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted > 20
    assert not result.failed
