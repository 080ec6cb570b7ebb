"""Smooth shapes and text, in units that don't depend on the picture's resolution."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

Corners = tuple[float, float, float, float]
Spot = tuple[float, float]

# Pillow doesn't smooth the edges of shapes, so they are drawn larger and then reduced.
_OVERSAMPLING = 2


class Canvas:
    def __init__(self, width: int, height: int, colour: str, *, scale: float = 1) -> None:
        self.width, self.height = width, height
        self._scale = scale * _OVERSAMPLING
        self._image = Image.new("RGB", (round(width * self._scale), round(height * self._scale)), colour)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, corners: Corners, fill: str | None, *, radius: float = 0, edge: str | None = None) -> None:
        self._draw.rounded_rectangle(self._scaled(corners), radius * self._scale, fill, edge, self._stroke(1))

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._draw.ellipse(self._scaled((x - radius, y - radius, x + radius, y + radius)), fill)

    def ring(self, x: float, y: float, radius: float, colour: str, width: float = 1.6) -> None:
        corners = self._scaled((x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse(corners, None, colour, self._stroke(width))

    def line(self, spots: Sequence[Spot], colour: str, width: float = 1.6) -> None:
        self._draw.line([self._scaled(spot) for spot in spots], colour, self._stroke(width), "curve")
        for spot in (spots[0], spots[-1]):
            self.disc(*spot, width / 2, colour)

    def polygon(self, spots: Sequence[Spot], fill: str) -> None:
        self._draw.polygon([self._scaled(spot) for spot in spots], fill)

    def text(
        self, x: float, y: float, words: str, size: float, colour: str, *, bold: bool = False, at: str = "l"
    ) -> None:
        """`y` is the line's middle, and `x` its left end, middle or right end, as `at` is l, m or r."""
        pixels = round(size * self._scale)
        # The bundled font has one weight.
        thicker = pixels / 45 if bold else 0
        spot = (x * self._scale, y * self._scale)
        self._draw.text(spot, words, colour, _font(pixels), f"{at}m", stroke_width=thicker)

    def button(self, corners: Corners, words: str, size: float, fill: str, colour: str = "white") -> None:
        left, top, right, bottom = corners
        self.box(corners, fill, radius=8)
        self.text((left + right) / 2, (top + bottom) / 2, words, size, colour, bold=True, at="m")

    def finished(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _scaled(self, values: Sequence[float]) -> tuple[float, ...]:
        return tuple(value * self._scale for value in values)

    def _stroke(self, width: float) -> int:
        return max(1, round(width * self._scale))


@cache
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)
