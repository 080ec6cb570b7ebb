"""What the model is shown: the picture with its box, and the two prompts, which equal lmms-eval's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scoring.answers import check_text
from scoring.screenspot.geometry import Box, as_box, from_box

if TYPE_CHECKING:
    from PIL.Image import Image

_LINE_WIDTH = 3
_GROUNDING_PROMPT = (
    "Bounding box coordinates are specified in the format (top-left x, top-left y, bottom-right x, "
    "bottom-right y). All values are floating point numbers bounded between 0 and 1 with two decimal places "
    "of precision (e.g., 0.15). Please provide the bounding box coordinates of the region that corresponds "
    "to the command: "
)


def draw_box(image: "Image", box: Sequence[float]) -> "Image":
    """An RGB copy of `image` with the 0..1 `box` outlined in red, 3 px wide."""
    from PIL import ImageDraw  # Scoring text shouldn't have to load Pillow.

    # Far outside the picture an edge is invisible anyway, and Pillow's integers would overflow.
    near = Box(*(min(10.0, max(-10.0, value)) for value in as_box(box))).ordered()
    picture = image.convert("RGB")
    ImageDraw.Draw(picture).rectangle(
        from_box(near, "pixel", size=picture.size), outline="red", width=_LINE_WIDTH
    )
    return picture


def instruction_prompt(box: Sequence[float]) -> str:
    """The prompt of `screenspot_reg_test`, for a box of 0..1 corners."""
    corners = ", ".join(f"{value:.2f}" for value in as_box(box))
    return f"Direct a user to interact with the highlighted region [{corners}]."


def grounding_prompt(instruction: str) -> str:
    """The prompt of `screenspot_rec_test`."""
    return _GROUNDING_PROMPT + check_text(instruction, "instruction")
