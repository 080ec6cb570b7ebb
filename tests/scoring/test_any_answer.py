"""Any answer gives a sound verdict, and any typed box a box or a ScoringError."""

import math

from hypothesis import given
from hypothesis import strategies as st

from scoring import READINGS, ScoringError, biased, captions, salbench, screenspot
from tests.scoring.answer_pieces import PIECES

ANSWERS = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
CORPUS = captions.Corpus(["open the menu", "close the tab"])


def assert_sound(verdict, highest=1):
    for name in READINGS:
        for score in verdict.reading(name).scores.values():
            assert score is None or (math.isfinite(score) and 0 <= score <= highest)
    if not verdict.tolerant.readable:
        assert verdict.tolerant.note
        assert not any(verdict.tolerant.scores.values())
    assert verdict.reason or not verdict.differs
    assert "\n" not in verdict.reason
    assert len(verdict.reason) < 1000


@given(ANSWERS)
def test_salbench(answer):
    assert_sound(salbench.score("color, size", answer, task="o3"))
    assert_sound(salbench.score_choice("B", answer, options={"A": "color", "B": "size"}))


@given(ANSWERS, st.sampled_from(["5", "No", "red"]), ANSWERS)
def test_biased(answer, truth, other):
    assert_sound(biased.score(truth, answer, bias=other, question=other))


@given(ANSWERS, st.sampled_from([None, (800, 600)]), st.tuples(*[st.floats(-2, 2)] * 4))
def test_grounding(answer, size, target):
    assert_sound(screenspot.score_grounding(target, answer, size=size))


@given(ANSWERS)
def test_instructions(answer):
    assert_sound(screenspot.score_instruction("open the menu", answer, CORPUS), highest=10)


@given(st.one_of(ANSWERS, st.tuples(*[st.floats()] * 4).map(str)), st.sampled_from(["corners", "xywh"]))
def test_typed_boxes(text, layout):
    try:
        box = screenspot.parse_box(text, "pixel", layout=layout, size=(800, 600))
    except ScoringError:
        return
    assert 0 <= box.left < box.right <= 1
    assert 0 <= box.top < box.bottom <= 1
