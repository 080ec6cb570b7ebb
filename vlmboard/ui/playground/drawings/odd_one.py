"""Odd-one-out pictures whose truth is known: one object differs in just the categories that are asked for."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from scoring.screenspot import Box, to_box

_SIZE = (900, 600)
_COLOURS = (("#3b82f6", "#f59e0b"), ("#22a565", "#ef4444"), ("#f59e0b", "#8b5cf6"), ("#ec4899", "#14b8a6"))
_OVERSAMPLING = 3


@dataclass(frozen=True)
class _Look:
    colour: str
    angle: float
    length: float
    pointed: bool = False
    striped: bool = False
    blurred: bool = False


def draw_odd_one(categories: Collection[str], seed: int, *, plain: bool) -> tuple[Image.Image, Box]:
    """The picture and the odd object's box. `plain` gives P3's bars, not objects on a table."""
    random = Random(seed)
    columns, rows = (9, 6) if plain else (6, 4)
    step = _SIZE[0] / columns
    common, rare = random.choice(_COLOURS)
    usual = _Look(common, random.choice((20, 65, 110, 155)), step * 0.52)
    odd = replace(
        usual,
        colour=rare if "color" in categories else common,
        angle=usual.angle + 90 * ("orientation" in categories),
        length=usual.length * (1.7 if "size" in categories else 1),
        pointed="shape" in categories,
        striped="pattern" in categories,
        blurred="focus" in categories,
    )
    odd_cell = (random.randrange(1, columns - 1), random.randrange(1, rows - 1))
    x, y = (odd_cell[0] + 0.5) * step, (odd_cell[1] + 0.5) * step
    if "location" in categories:
        # It stands apart, and the others close ranks.
        columns, x, odd_cell = columns - 2, _SIZE[0] - 0.7 * step, (-1, -1)

    image = Image.new("RGB", _SIZE, "#12151c" if plain else "#efe6d6")
    sprite = _sprite(usual, shaded=not plain)
    for column in range(columns):
        for row in range(rows):
            if (column, row) != odd_cell:
                _place(image, sprite, (column + 0.5) * step, (row + 0.5) * step)
    _place(image, _sprite(odd, shaded=not plain), x, y)
    reach = odd.length / 2 + 8
    return image, to_box((x - reach, y - reach, x + reach, y + reach), "pixel", size=_SIZE)


def _sprite(look: _Look, *, shaded: bool) -> Image.Image:
    length = look.length * _OVERSAMPLING
    side = round(length * 1.6)
    middle, half_width = side / 2, length * (0.2 if shaded else 0.13)
    left, right = middle - length / 2, middle + length / 2
    outline = Image.new("L", (side, side))
    if look.pointed:
        spread = half_width * 1.4
        tips = [(left, middle - spread), (right, middle), (left, middle + spread)]
        ImageDraw.Draw(outline).polygon(tips, 255)
    else:
        corners = (left, middle - half_width, right, middle + half_width)
        ImageDraw.Draw(outline).rounded_rectangle(corners, half_width if shaded else 0, 255)
    sprite = Image.new("RGBA", (side, side), look.colour)
    for stripe in range(1, 9, 2) if look.striped else ():
        start = left + length * stripe / 9
        ImageDraw.Draw(sprite).rectangle((start, 0, start + length / 9, side), "white")
    sprite.putalpha(outline)
    sprite = sprite.rotate(look.angle, Image.Resampling.BILINEAR).reduce(_OVERSAMPLING)
    if shaded:
        shadow = Image.new("RGBA", sprite.size, "#4a3b22")
        cast = sprite.getchannel("A").rotate(0, translate=(2, 4)).filter(ImageFilter.GaussianBlur(3))
        shadow.putalpha(cast.point(lambda alpha: alpha * 0.4))
        sprite = Image.alpha_composite(shadow, sprite)
    if look.blurred:
        # With premultiplied colours, what is transparent doesn't bleed into the edge.
        return sprite.convert("RGBa").filter(ImageFilter.GaussianBlur(5)).convert("RGBA")
    return sprite


def _place(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
