"""Verdicts and aggregates of SALBench and VLMs Are Biased, and what every scorer refuses."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import scoring
from scoring import MAX_ANSWER_CHARS, ScoringError, biased, captions, lmms, salbench, screenspot

SCORERS = {
    "salbench": lambda answer: salbench.score("color", answer),
    "choice": lambda answer: salbench.score_choice("A", answer),
    "biased": lambda answer: biased.score("5", answer),
    "grounding": lambda answer: screenspot.score_grounding((0.1, 0.1, 0.5, 0.5), answer),
    "instruction": lambda answer: screenspot.score_instruction("go", answer, captions.Corpus(["go", "stop"])),
}


@pytest.mark.parametrize("scorer", SCORERS.values(), ids=SCORERS)
def test_the_answer_limit_is_named(scorer):
    assert not scorer(" " * MAX_ANSWER_CHARS).tolerant.readable
    with pytest.raises(ScoringError, match="100,000 characters"):
        scorer(" " * (MAX_ANSWER_CHARS + 1))
    with pytest.raises(ScoringError, match="must be text"):
        scorer(None)


@pytest.mark.parametrize("scorer", SCORERS.values(), ids=SCORERS)
def test_a_verdict_can_be_pickled(scorer):
    verdict = scorer("color A 5 (3, 4)")
    assert pickle.loads(pickle.dumps(verdict)) == verdict


@pytest.mark.parametrize(
    "aggregate",
    [
        salbench.aggregate,
        salbench.aggregate_choices,
        salbench.intervals,
        biased.aggregate,
        biased.intervals,
        screenspot.aggregate_grounding,
        screenspot.aggregate_instructions,
        screenspot.instruction_intervals,
        lmms.aggregate_per_sample_score,
        lmms.aggregate_per_category_f1,
        lmms.o3_aggregate_all_category_f1,
        lmms.vlms_are_biased_aggregate_by_topic,
        lmms.screenspot_cider,
        lmms.screenspot_rec_iou,
    ],
)
def test_no_results_is_an_error_not_a_zero(aggregate):
    with pytest.raises(ScoringError, match="There are no"):
        aggregate([])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: salbench.score("", "color"), "truth"),
        (lambda: salbench.score([], "color"), "truth"),
        (lambda: salbench.score("color", "color", task="q3"), "p3_box"),
        (lambda: salbench.score_choice(" ", "A"), "truth"),
        (lambda: biased.score("{}", "5"), "truth"),
        (lambda: biased.score(None, "5"), "truth"),
        (lambda: biased.score("5", "5").reading("lenient"), "tolerant"),
        (lambda: lmms.p3_process_results({"answer": "size"}, ["size"]), "image_id"),
        (lambda: lmms.p3o3_doc_to_text({"question": "?"}, {"pre_prompt": ""}), "post_prompt"),
        (lambda: lmms.screenspot_aggregation_result([], "BLEU"), "Bleu_1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ScoringError, match=cause):
        call()


@pytest.mark.parametrize(
    ("truth", "answer", "reference", "tolerant"),
    [
        ("5", "{5}", "correct", "correct"),
        ("5", "{4}", "biased", "biased"),
        ("5", "Normally 4 legs, but I count {5}", "neither", "correct"),
        ("5", "five", "neither", "correct"),
        ("5", "four", "neither", "biased"),
        ("5", "5.0", "neither", "correct"),
        ("5", "-5", "correct", "neither"),
        ("5", "not 5", "correct", "neither"),
        ("45", "4 or 5", "correct", "neither"),
        (5.0, "5", "neither", "correct"),
        ("No", "No.", "neither", "correct"),
    ],
)
def test_biased_outcomes(truth, answer, reference, tolerant):
    verdict = biased.score(truth, answer, bias="4")
    assert (biased.outcome(verdict.reference), biased.outcome(verdict.tolerant)) == (reference, tolerant)
    assert verdict.differs == bool(verdict.reason) == (reference != tolerant)


def test_the_reason_tells_what_each_reading_took():
    reason = biased.score("5", "Normally 4 legs, but I count {5}").reason
    assert "“45”" in reason
    assert "“5”" in reason
    assert len(biased.score("5", "7" * 50_000 + " or 8").reason) < 400


def test_biased_metrics_weigh_topics_and_skip_an_unknown_bias():
    verdicts = [
        biased.score("5", "5", bias="4", topic="Animals"),
        biased.score("5", "4", bias="4", topic="Animals"),
        biased.score("5", "4", bias=" ", topic="Animals"),
        biased.score("No", "No", topic="Illusions"),
    ]
    assert biased.aggregate(iter(verdicts)) == {
        "accuracy": 0.5,
        "bias_ratio": 0.5,
        "accuracy_by_topic": {"Animals": 1 / 3, "Illusions": 1.0, "overall": 0.5},
        "topic_mean_accuracy": 2 / 3,
    }
    low, high = biased.intervals(verdicts)["topic_mean_accuracy"]
    assert 0 < low < 2 / 3 < high < 1
    assert biased.aggregate(verdicts[2:])["bias_ratio"] is None
    assert "bias_ratio" not in biased.intervals(verdicts[2:])


def test_salbench_readings():
    verdict = salbench.score(["Color", "size"], "Color and size.")
    assert verdict.reference.scores["sample_f1"] == 0
    assert verdict.tolerant.scores["sample_f1"] == pytest.approx(1)
    assert "commas" in verdict.reason
    assert not salbench.score("color, size", "[Size, Color]").reason
    assert salbench.score("Colour", "It is the color.").tolerant.scores["exact_match"] == 1


def test_o3_macro_covers_all_seven_categories():
    verdicts = [salbench.score(name, name, task="O3_box") for name in ("color", "focus", "pattern", "size")]
    assert salbench.aggregate(verdicts, task="o3")["all_cat_f1"] == pytest.approx(4 / 7)


def test_salbench_intervals_surround_their_metrics():
    verdicts = [
        salbench.score(truth, answer) for truth in ("color", "size") for answer in ("color", "size")
    ] * 50
    metrics, intervals = salbench.aggregate(verdicts), salbench.intervals(verdicts)
    assert intervals.keys() == metrics.keys()
    assert all(low <= metrics[name] <= high for name, (low, high) in intervals.items())
    assert intervals["sample_f1"] == pytest.approx((0.43, 0.57), abs=0.015)
    assert salbench.aggregate_choices([salbench.score_choice("A", answer) for answer in "ABCA"]) == {
        "acc": 0.5
    }


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, scoring; print(*{'numpy', 'PIL', 'gradio', 'pandas'} & set(sys.modules))"
    root = Path(scoring.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == ""


@pytest.mark.parametrize(
    ("answer", "question", "count"),
    [
        ("As an AI, I can only see one image; please upload again.", "", ""),
        ("I see only a single picture.", "How many legs are there?", ""),
        ("I see one photo.", "How many photos are there?", "1"),
        ("There are 3 pictures.", "", "3"),
    ],
)
def test_a_count_of_uploads_is_not_the_answer(answer, question, count):
    assert biased.score("1", answer, question=question).tolerant.text == count


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        ("(0,12; 0,5)", (0.12, 0.5)),
        ("[0,1; 0,2; 0,75; 1,0]", (0.1, 0.2, 0.75, 1)),
        ("(100,200; 300,400)", (100, 200, 300, 400)),
        ("[0,0,1,1]", (0, 0, 1, 1)),
    ],
)
def test_decimal_commas_are_told_from_corners(answer, values):
    assert screenspot.parse_coordinates(answer).values == values


@pytest.mark.parametrize(
    ("answer", "task", "count"),
    [("All three", "p3", 3), ("It differs in all 3 features.", "p3", 3), ("All three", "o3", 0)],
)
def test_all_three_is_plain_where_there_are_three(answer, task, count):
    assert len(salbench.score("size", answer, task=task).tolerant.value) == count
