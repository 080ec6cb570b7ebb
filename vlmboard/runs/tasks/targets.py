"""How a grounding file writes its target boxes and its answers' coordinates. Decided once for a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from scoring.screenspot import (
    CONVENTIONS,
    Convention,
    ConventionChoice,
    Coordinates,
    decide_convention,
    parse_coordinates,
)
from vlmboard.errors import InputError
from vlmboard.runs.choice import ChoiceNeeded
from vlmboard.runs.report import Note
from vlmboard.runs.tasks.judge import AllRows

_MOST_IN_UNIT = 1.5
# Written as x, y, w, h, most boxes of small elements would have their corners reversed.
_REVERSED_SHARE = 0.2


class Screen(NamedTuple):
    """What a grounding row holds besides its answer."""

    box: tuple[float, float, float, float]
    size: tuple[float, float] | None
    point: tuple[float, float] | None
    """The harness's own `pred`."""
    logged_box: tuple[float, ...]
    """What lmms-eval's parser read when the run was made."""
    platform: str
    kind: str


@dataclass(frozen=True)
class Scales:
    boxes: Convention
    xywh: bool
    answers: Convention | ConventionChoice | None
    """None where only the harness's points are scored."""
    use_points: bool
    """Whether a row without an image size falls back on the harness's point."""
    notes: tuple[Note, ...]


def decide_scales(
    rows: AllRows, name: str, coords: str | None, *, has_points: bool, only_points: bool
) -> Scales:
    n = in_unit = past_thousand = reversed_corners = sized = 0
    for row in rows():
        (left, top, right, bottom), size, *_ = row.extras
        n += 1
        in_unit += max(left, top, right, bottom) <= _MOST_IN_UNIT
        past_thousand += max(left, top, right, bottom) > 1000
        reversed_corners += right < left or bottom < top
        sized += size is not None
    boxes: Convention = "unit" if 2 * in_unit > n else "pixel"
    xywh = reversed_corners > _REVERSED_SHARE * n
    notes = []
    if xywh:
        notes.append(Note("Target boxes were read as x, y, w, h, since as corners they would be reversed."))
    elif reversed_corners:
        notes.append(Note(f"The corners are reversed in {reversed_corners:,} of the target boxes.", True))

    unplaced = n - sized if boxes == "pixel" else 0
    use_points = bool(unplaced) and has_points and (only_points or coords != "pixel")
    if use_points:
        which = "The file has no image sizes" if unplaced == n else f"{unplaced:,} samples have no image size"
        notes.append(
            Note(f"{which}, so the tolerant reading takes the harness's own pixel point (pred).", True)
        )
        if unplaced == n:
            return Scales(boxes, xywh, None, use_points, tuple(notes))

    choice = (
        ConventionChoice(cast("Convention", coords), "that was chosen")
        if coords
        else decide_convention(_answers(rows))
    )
    if unplaced == n and choice.convention != "pixel":
        if choice.convention == "unit" or (coords and past_thousand):
            raise InputError(
                f"{name} has boxes in pixels, and no img_size or pred to relate the answers to them."
            )
        if not coords:
            seen = f"{name} has no image sizes, so boxes and answers must share a scale. Which one?"
            raise ChoiceNeeded("coords", seen, ["pixel"] if past_thousand else ["pixel", "thousand"])
        boxes = "thousand"
        notes.append(Note("The file has no image sizes, so its target boxes were read as 0..1000 too.", True))
    if choice.convention is None:
        raise ChoiceNeeded(
            "coords", f"The coordinates' scale in {name} isn't plain: {choice.reason}.", list(CONVENTIONS)
        )
    if choice.convention == "pixel" and boxes == "unit" and not sized:
        if coords:
            raise InputError(
                f"{name} has boxes in 0..1, and no img_size to relate answers in pixels to them."
            )
        notes.append(
            Note("The answers are in pixels and the file has no image sizes, so they get no credit.", True)
        )
    notes.append(
        Note(
            f"The tolerant reading takes coordinates as {CONVENTIONS[choice.convention]}, "
            f"since {choice.reason}."
        )
    )
    return Scales(boxes, xywh, choice.convention if coords else choice, use_points, tuple(notes))


def _answers(rows: AllRows) -> Iterator[tuple[Coordinates, tuple[float, float] | None]]:
    return ((parse_coordinates(row.answer), Screen._make(row.extras).size) for row in rows())
