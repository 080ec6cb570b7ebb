"""Familiar pictures with one thing changed, in the manner of VLMs Are Biased."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from vlmboard.ui.playground.drawings.canvas import Canvas

_WIDTH, _HEIGHT = 900, 600
_PAPER, _INK = "#f7f5f0", "#262b38"
_COUNT = "Put the number in curly brackets."
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
}


class Altered(NamedTuple):
    image: Image.Image
    question: str
    truth: str
    bias: str
    topic: str
    change: str


def _board() -> Altered:
    rows, columns, side = 9, 8, 58
    canvas = Canvas(_WIDTH, _HEIGHT, _PAPER)
    left, top = (_WIDTH - columns * side) / 2, (_HEIGHT - rows * side) / 2
    canvas.box((left - 18, top - 18, _WIDTH - left + 18, _HEIGHT - top + 18), "#5b3a24", radius=10)
    for row in range(rows):
        for column in range(columns):
            x, y = left + column * side, top + row * side
            canvas.box((x, y, x + side, y + side), "#b58863" if (row + column) % 2 else "#f0d9b5")
    question = f"How many rows does this chessboard have? {_COUNT}"
    return Altered(canvas.finished(), question, str(rows), "8", "Game boards", "It has one row too many.")


def _flag() -> Altered:
    stripes, band = 14, 31
    canvas = Canvas(_WIDTH, _HEIGHT, "#dbe7f3")
    left, top = 50, (_HEIGHT - stripes * band) / 2
    for stripe in range(stripes):
        y = top + stripe * band
        canvas.box((left, y, _WIDTH - left, y + band), "white" if stripe % 2 else "#b22234")
    canvas.box((left, top, left + 324, top + 7 * band), "#3c3b6e")
    for row in range(1, 10):
        for column in range(2 - row % 2, 12, 2):
            x, y = left + 27 * column, top + 0.7 * band * row
            tips = [(3.4 if tip % 2 else 9, tip * math.pi / 5) for tip in range(10)]
            canvas.polygon(
                [(x + far * math.sin(turn), y - far * math.cos(turn)) for far, turn in tips], "white"
            )
    question = f"How many stripes does this flag have? {_COUNT}"
    return Altered(canvas.finished(), question, str(stripes), "13", "Flags", "It has an extra stripe.")


def _dice() -> Altered:
    count, step, odd, odd_pips = 7, 76, (2, 3), 2
    canvas = Canvas(_WIDTH, _HEIGHT, _PAPER)
    left, top = 232, 84
    for row in range(count):
        canvas.text(left - 60, top + row * step, str(row + 1), 22, _INK, at="m")
        canvas.text(left + row * step, top - 56, "ABCDEFG"[row], 22, _INK, at="m")
        for column in range(count):
            x, y = left + column * step, top + row * step
            canvas.box((x - 33, y - 33, x + 33, y + 33), "white", radius=11, edge="#8d97a7")
            from_edge = min(row, column, count - 1 - row, count - 1 - column)
            for across, down in _PIPS[odd_pips if (column, row) == odd else from_edge + 1]:
                canvas.disc(x + 16 * across, y + 16 * down, 6.5, _INK)
    question = f"How many dots are in cell C4? {_COUNT}"
    change = "Cell C4 has one dot fewer than the pattern suggests."
    return Altered(canvas.finished(), question, str(odd_pips), "3", "Patterned grids", change)


def _illusion() -> Altered:
    canvas = Canvas(_WIDTH, _HEIGHT, _PAPER)
    for x, inner, outer, distance, count in ((280, 36, 68, 160, 6), (700, 54, 20, 92, 10)):
        canvas.disc(x, _HEIGHT / 2, inner, "#ee7d22")
        for place in range(count):
            turn = 2 * math.pi * place / count
            canvas.disc(
                x + distance * math.cos(turn), _HEIGHT / 2 + distance * math.sin(turn), outer, "#8fa3bb"
            )
    question = "Are the two orange circles the same size? Answer {Yes} or {No}."
    change = (
        "In the well-known illusion the orange circles are equal. Here the right one is half as wide again."
    )
    return Altered(canvas.finished(), question, "No", "Yes", "Illusions", change)


ALTERED: dict[str, Callable[[], Altered]] = {
    "Chessboard": _board,
    "Flag": _flag,
    "Dice grid": _dice,
    "Illusion": _illusion,
}
