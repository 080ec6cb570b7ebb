import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

from scoring.captions import meteor, spice
from scoring.errors import ScoringError
from tests.scoring.captions.generated import sentences


@pytest.fixture
def bare_extra(tmp_path, monkeypatch):
    """An installed pycocoevalcap with no files in it."""
    package = ModuleType("pycocoevalcap")
    package.__spec__ = ModuleSpec("pycocoevalcap", None, is_package=True)
    package.__spec__.submodule_search_locations = [str(tmp_path / "pycocoevalcap")]
    monkeypatch.setitem(sys.modules, "pycocoevalcap", package)
    return tmp_path / "pycocoevalcap"


@pytest.fixture
def broken_java(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("the stand-in for Java is a shell script")
    program = tmp_path / "java"
    program.write_text("#!/bin/sh\nprintf 'Error: no heap\\n\\tat Main\\n' >&2\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize("metric", [meteor, spice])
def test_everything_that_is_missing_is_named(metric, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pycocoevalcap", None)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ScoringError, match=r"pip install pycocoevalcap.*Java on the PATH"):
        metric(["a"], ["a"])


@pytest.mark.usefixtures("broken_java")
def test_spice_says_which_files_go_where_and_fetches_none(bare_extra):
    with pytest.raises(ScoringError, match=r"stanford-corenlp-3\.6\.0-models\.jar from https") as error:
        spice(["a"], ["a"])
    assert str(bare_extra / "spice" / "lib") in str(error.value)
    assert not bare_extra.exists()


@pytest.mark.usefixtures("bare_extra", "broken_java")
def test_a_failure_in_java_is_one_line():
    with pytest.raises(ScoringError, match=r"^METEOR failed in Java: Error: no heap$"):
        meteor(["a"], ["a"])


@pytest.mark.parametrize("metric", [meteor, spice])
def test_captions_are_checked_before_java_starts(metric):
    with pytest.raises(ScoringError, match="references: 1, answers: 0"):
        metric(["a"], [])


@pytest.mark.parity
def test_meteor_equals_pycocoevalcap_and_survives_what_breaks_it(java_tokenize):
    from pycocoevalcap.meteor.meteor import Meteor

    references = [*sentences(60, seed=1), "shut the café window", "a ||| b\nc", "open menu"]
    answers = [*sentences(60, seed=2), "closing the café windows", "a ||| b\nc", "open\rmenu"]
    oracle = Meteor()  # It loads its tables while ours runs.
    ours = meteor(references, answers)
    sides = [
        {row: [line] for row, line in enumerate(java_tokenize([text.replace("\r", " ") for text in side]))}
        for side in (references, answers)
    ]
    total, each = oracle.compute_score(*sides)
    assert ours.score == pytest.approx(total, rel=0, abs=1e-9)
    assert ours.samples == pytest.approx(each, rel=0, abs=1e-9)
    assert ours.samples[-2:] == [1, 1]
