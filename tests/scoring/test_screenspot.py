"""Boxes, conventions, grounding and instruction generation."""

import math

import pytest
from PIL import Image

from scoring import ScoringError, lmms, screenspot
from scoring.screenspot import Box, Point

IOU, CENTRE = "screenspot_IoU", "screenspot_Center_ACC"
TARGET, SIZE = Box(0.1, 0.2, 0.3, 0.4), (2000, 500)


@pytest.mark.parametrize(
    ("text", "convention", "layout"),
    [
        ("[.1, .2, .3, .4]", "unit", "corners"),
        ("0.1 0.2 0.2 0.2", "unit", "xywh"),
        ("(100,200),(300,400)", "thousand", "corners"),
        ("200; 100; 600; 200", "pixel", "corners"),
        ("200, 100, 400, 100", "pixel", "xywh"),
    ],
)
def test_a_typed_box_and_back(text, convention, layout):
    box = screenspot.parse_box(text, convention, layout=layout, size=SIZE)
    assert box == pytest.approx(TARGET)
    numbers = screenspot.from_box(box, convention, layout=layout, size=SIZE)
    assert screenspot.to_box(numbers, convention, layout=layout, size=SIZE) == pytest.approx(TARGET)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "4 finite numbers"),
        ("0.1 0.2 0.3", {}, "not 3"),
        ("0 0 nan 1", {}, "finite"),
        ("0 0 one 1", {}, "“one” is not a number"),
        ("0.3 0.4 0.1 0.2", {}, "reversed"),
        ("0.3 0.4 -0.1 0.2", {"layout": "xywh"}, "negative"),
        ("0.1 0.2 0.1 0.4", {}, "no area"),
        ("-1e-90 0 0 1", {}, "no area"),
        ("0 0 10 600", {"convention": "pixel", "size": SIZE}, "y at 500"),
        ("0 0 10 10", {"convention": "pixel"}, "size"),
        ("0 0 10 10", {"convention": "pixel", "size": (0, 0)}, "0 x 0"),
        ("0 0 1 1", {"convention": "inch"}, "thousand"),
    ],
)
def test_a_bad_typed_box_names_its_fault(text, options, cause):
    with pytest.raises(ScoringError, match=cause):
        screenspot.parse_box(text, **options)


def test_the_box_is_drawn_red_and_three_wide_on_a_copy():
    image = Image.new("RGB", (100, 100), "white")
    drawn = screenspot.draw_box(image, TARGET)
    assert [x for x in range(100) if drawn.getpixel((x, 30)) == (255, 0, 0)] == [10, 11, 12, 28, 29, 30]
    assert image.getcolors() == [(10_000, (255, 255, 255))]
    assert screenspot.draw_box(image, (0.3, 0.4, 0.1, 0.2)) == drawn
    assert screenspot.draw_box(image, (-1e300, -1e300, 1e300, 1e300)) == image


@pytest.mark.parametrize("target", [(0, 0, 0, 0), (0.5, 0.5, 0.5, 0.5), (0.5, 0, 0, 0.5)])
@pytest.mark.parametrize(
    "answer", ["", "[0.5, 0.5, 0.5, 0.5]", "[0, 0, 0.5, 0.5]", f"[0, 0, {'9' * 400}, 0]"]
)
def test_boxes_of_no_area_or_with_reversed_corners_overlap_nothing(target, answer):
    assert screenspot.score_grounding(target, answer).reference.scores[IOU] == 0
    doc = {"bbox": target, "instruction": "", "file_name": "", "data_type": "text", "data_source": "ios"}
    assert lmms.screenspot_rec_iou([lmms.screenspot_rec_process_result(doc, [answer])[IOU]]) == 0


def test_a_refusal_hits_the_top_left_corner_in_the_reference_reading_only():
    verdict = screenspot.score_grounding((0, 0, 0.1, 0.1), "I can't find it")
    assert (verdict.reference.scores[CENTRE], verdict.tolerant.scores[CENTRE]) == (1, 0)
    assert verdict.differs
    assert "top left corner" in verdict.reason


def test_a_point_has_no_iou():
    point, box, refusal = (
        screenspot.score_grounding(TARGET, a) for a in ("(0.2, 0.3)", str(list(TARGET)), "?")
    )
    assert point.tolerant.value == Point(0.2, 0.3)
    assert point.tolerant.scores[IOU] is None
    assert screenspot.aggregate_grounding([point, refusal], "tolerant")[IOU] is None
    mixed = screenspot.aggregate_grounding([point, box, refusal], "tolerant")
    assert (mixed[IOU], mixed[CENTRE]) == (0.5, 2 / 3)
    assert not box.reason


def test_a_named_convention_is_obeyed_and_a_guess_is_explained():
    def tolerant(answer, **options):
        return screenspot.score_grounding(TARGET, answer, **options).tolerant

    assert tolerant("(400, 150)", size=SIZE, convention="pixel").value == (0.2, 0.3)
    assert tolerant("(0.5, 0.5)", convention="thousand").value == (0.0005, 0.0005)
    assert tolerant('<point x="20.0" y="30.0">', convention="thousand").value == (0.2, 0.3)
    assert "0..1000" in tolerant("(400, 150)", size=SIZE).note
    assert tolerant("(1400, 150)").status == "ambiguous"
    for_file = screenspot.ConventionChoice("thousand", "the file says so")
    assert tolerant("(0.5, 0.5)", convention=for_file).value == (0.5, 0.5)
    with pytest.raises(ScoringError, match="size"):
        tolerant("(400, 150)", convention="pixel")


@pytest.mark.parametrize(
    ("points", "size", "expected"),
    [
        ([(0.5, 0.25), (1, 0)], SIZE, "unit"),
        ([(0.5, 0.25)] * 99 + [(500, 250)], SIZE, "unit"),
        ([(500, 250), (1500, 250)], SIZE, "pixel"),
        ([(500, 250), (500, 900)], SIZE, "thousand"),
        ([(500, 900)] * 99 + [(1500, 250)], SIZE, "thousand"),
        ([(x, 300) for x in range(50, 1000, 50)], (2560, 1440), "thousand"),
        ([(x, x // 2) for x in range(20, 640, 20)], (640, 480), "pixel"),
        ([(500, 250)], None, "thousand"),
        ([(500, 250), (300, 200)], (960, 540), None),
        ([(x, 100) for x in range(10, 300, 10)], (2560, 1440), None),
    ],
)
def test_a_files_convention(points, size, expected):
    answers = ((screenspot.parse_coordinates(str(point)), size) for point in points)
    assert screenspot.decide_convention(answers).convention == expected


def test_a_box_cant_be_scored_against_pixels_without_the_size():
    arguments = ((200, 100, 600, 200), "[100, 200, 300, 400]", (400, 150))
    verdict = screenspot.score_recorded_point(*arguments)
    assert screenspot.aggregate_grounding([verdict])[CENTRE] is None
    assert verdict.tolerant.scores[CENTRE] == 1
    assert not verdict.differs
    assert screenspot.score_recorded_point(*arguments, size=SIZE).reference.scores[IOU] == 1


def test_breakdown():
    verdicts = [
        screenspot.score_grounding(TARGET, answer, platform=screenspot.platform_of(source), element_type=kind)
        for answer, source, kind in [
            ("(.2, .3)", "iOS", "icon"),
            ("?", "x_web_v2", "icon"),
            ("?", "v2", None),
        ]
    ]
    hits = {group: m[CENTRE] for group, m in screenspot.grounding_breakdown(verdicts, "tolerant").items()}
    assert hits == {"icon": 0.5, "mobile": 1, "mobile_icon": 1, "web": 0, "web_icon": 0}


def test_every_instruction_metric_can_be_listed_in_a_task_file():
    doc = {
        "instruction": "close the big tab",
        "file_name": "a.png",
        "data_type": "text",
        "data_source": "ios",
    }
    records = lmms.screenspot_process_result_all_metrics(doc, ["close the tab"])
    assert tuple(records) == screenspot.INSTRUCTION_METRICS
    brevity = math.exp(1 - 4 / 3)
    assert lmms.screenspot_bleu2([records["screenspot_Bleu_2"]]) == pytest.approx(brevity * math.sqrt(1 / 2))


def test_a_carriage_return_stays_on_its_own_row():
    references = ["open menu", "close tab", "go back"]
    verdicts = screenspot.score_instructions(references, ["open\rmenu", "close tab", "go back"])
    for verdict in verdicts:
        assert verdict.reference.scores["screenspot_CIDEr"] == pytest.approx(5)
        assert not verdict.differs


def test_instruction_readings_and_intervals():
    references = ["open the menu", "close this tab", "go back home"]
    verdicts = screenspot.score_instructions(references, ["Answer: open the menu", "close this tab", "stop"])
    assert [verdict.differs for verdict in verdicts] == [True, False, False]
    assert screenspot.aggregate_instructions(verdicts, "tolerant")["screenspot_CIDEr"] == pytest.approx(5)
    assert screenspot.instruction_intervals(verdicts, "tolerant")["screenspot_CIDEr"] == pytest.approx(
        (0, 7.5)
    )
    with pytest.raises(ScoringError, match="one reference"):
        screenspot.score_instructions(references, ["go"])
