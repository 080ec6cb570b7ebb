"""Real runs, whose right results are known."""

import json

import pytest

from scoring import READINGS, biased, lmms, screenspot, stats
from tests.scoring.test_lmms_parity import json_lines

pytestmark = pytest.mark.parity

CENTRE = "screenspot_Center_ACC"


@pytest.mark.parametrize(
    ("run", "reading", "hits"), [*(("base", r, 60) for r in READINGS), ("vcd", "reference", 104)]
)
def test_biased(shared_data, run, reading, hits):
    rows = json.loads((shared_data / f"runs/biased-qwen2.5-vl-3b-{run}.json").read_text(encoding="utf-8"))
    verdicts = [biased.score(row["ground_truth"], row["prediction"], topic=row["group"]) for row in rows]
    metrics = biased.aggregate(verdicts, reading)
    assert metrics["accuracy"] == hits / len(rows)
    assert metrics["bias_ratio"] is None


def test_topic_mean_of_a_results_file(shared_data):
    results = json.loads((shared_data / "runs/20260219_175810_results.json").read_text(encoding="utf-8"))
    by_topic = results["results"]["vlms_are_biased"]["accuracy_by_topic,none"]
    assert round(100 * biased.topic_mean(by_topic), 2) == 14.32


def test_two_grounding_runs(shared_data):
    local_file = shared_data / "runs/screenspot-v2-mai-ui-8b-local.json"
    local = {
        row["id"]: screenspot.score_recorded_point(row["bbox"], row["raw_response"], row["pred"])
        for row in json.loads(local_file.read_text(encoding="utf-8"))["details"]
    }
    assert screenspot.aggregate_grounding(local.values(), "tolerant")[CENTRE] == 1210 / 1272
    assert not any(verdict.reference.readable for verdict in local.values())

    rows = json_lines(shared_data / "runs/screenspot-v2-mai-ui-8b-server.jsonl")
    choice = screenspot.decide_convention(
        (screenspot.parse_coordinates(row["raw_response"]), row["img_size"]) for row in rows
    )
    assert choice.convention == "thousand"
    server = {}
    for row in rows:
        target = screenspot.to_box(row["bbox"], "pixel", size=row["img_size"])
        server[row["id"]] = screenspot.score_grounding(target, row["raw_response"], convention=choice)
    metrics = screenspot.aggregate_grounding(server.values(), "tolerant")
    assert (metrics[CENTRE], metrics["screenspot_IoU"]) == (1207 / 1272, None)

    result = stats.compare(*([run[key].tolerant.scores[CENTRE] for key in local] for run in (local, server)))
    assert (result.only_a, result.only_b, round(result.p_value, 3)) == (9, 6, 0.607)


def test_the_same_points_in_pixels_are_decided_as_pixels(shared_data):
    rows = json_lines(shared_data / "runs/screenspot-v2-mai-ui-8b-server.jsonl")
    points = ((screenspot.parse_coordinates(str(row["pred"])), row["img_size"]) for row in rows)
    assert screenspot.decide_convention(points).convention == "pixel"


def test_descriptions(shared_data):
    rows = json_lines(shared_data / "runs/screenspot-descriptions-gpt-4o.jsonl")
    results = [{"instruction": row["instruction"], "pred": row["description"]} for row in rows]
    scorers = (lmms.screenspot_cider, lmms.screenspot_bleu1, lmms.screenspot_bleu4, lmms.screenspot_rougel)
    expected = [0.2552545613, 0.1207904258, 0.0246495635, 0.1910216438]
    assert [scorer(results) for scorer in scorers] == pytest.approx(expected, abs=1e-9)
