"""Screenshots of three made-up apps, each with elements to describe or to find."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from scoring.screenspot import Box, to_box
from vlmboard.ui.playground.drawings.canvas import Canvas, Corners
from vlmboard.ui.playground.drawings.icons import icon

_INK, _QUIET, _LINE, _SHADE = "#1c2333", "#687187", "#e1e5ee", "#f3f5fa"
_INDIGO, _GREEN = "#4f46e5", "#1f6f54"


class Target(NamedTuple):
    instruction: str
    paraphrase: str
    box: Box
    element: str
    """`text` or `icon`, as ScreenSpot sorts them."""


class Screen(NamedTuple):
    image: Image.Image
    platform: str
    targets: tuple[Target, ...]


def _screen(canvas: Canvas, platform: str, *targets: tuple[str, str, Corners, str]) -> Screen:
    size = (canvas.width, canvas.height)
    placed = (
        Target(instruction, paraphrase, to_box(corners, "pixel", size=size), element)
        for instruction, paraphrase, corners, element in targets
    )
    return Screen(canvas.finished(), platform, tuple(placed))


def _mail() -> Screen:
    canvas = Canvas(1280, 720, "white", scale=2)
    canvas.box((0, 0, 1280, 60), "#232946")
    icon(canvas, "menu", 32, 30, "white")
    canvas.text(68, 30, "Postbird", 21, "white", bold=True)
    search = (384, 12, 896, 48)
    canvas.box(search, "#3a4168", radius=18)
    icon(canvas, "search", 410, 30, "#c9cee8")
    canvas.text(432, 30, "Search mail", 15, "#c9cee8")
    icon(canvas, "bell", 1190, 30, "white")
    canvas.disc(1240, 30, 16, "#f4a261")
    canvas.text(1240, 30, "Me", 13, _INK, bold=True, at="m")

    canvas.box((0, 61, 230, 720), _SHADE)
    compose = (20, 80, 210, 130)
    canvas.button(compose, "     Compose", 17, _INDIGO)
    icon(canvas, "plus", 70, 105, "white")
    canvas.box((12, 150, 218, 190), "#e0e3fb", radius=8)
    folders = {"Inbox": "mail", "Flagged": "flag", "Snoozed": "clock", "Sent": "send", "Drafts": "page"}
    for row, (name, symbol) in enumerate({**folders, "Archive": "archive", "Bin": "bin"}.items()):
        colour = _INK if row else _INDIGO
        icon(canvas, symbol, 38, 170 + 44 * row, colour)
        canvas.text(62, 170 + 44 * row, name, 16, colour, bold=not row)
    canvas.text(202, 170, "3", 14, _INDIGO, bold=True, at="r")
    canvas.text(24, 664, "4.2 GB of 15 GB used", 13, _QUIET)
    canvas.box((24, 682, 206, 688), _LINE, radius=3)
    canvas.box((24, 682, 76, 688), _INDIGO, radius=3)

    _draw_inbox(canvas)
    reply, delete = _draw_message(canvas)
    return _screen(
        canvas,
        "desktop",
        ("write a new email", "compose a message", compose, "text"),
        ("delete this message", "move the email to the bin", delete, "icon"),
        ("reply to the design team", "answer this email", reply, "text"),
        ("search", "look for an email", search, "text"),
        ("open the main menu", "show the navigation drawer", (0, 0, 60, 60), "icon"),
    )


def _draw_inbox(canvas: Canvas) -> None:
    messages = (
        ("Design team", "Spring poster, second draft", "The hills are softer now, and the sun...", "#7c6cf0"),
        ("Rail tickets", "Your trip on Friday", "Coach 4, seat 61. Departs at 08:12...", "#2a9d8f"),
        ("City library", "Two books are due soon", "Renew them online before the 14th...", "#e76f51"),
        ("Garden club", "Seed swap this weekend", "Bring labelled envelopes and a mug...", "#5a9e3a"),
        ("Accounts", "Invoice for March", "No action is needed. It was paid on...", "#3a86c8"),
        ("Book circle", "Vote for the next novel", "The shortlist has four titles this time...", "#c2558f"),
        ("Weather alerts", "Frost expected tonight", "Cover young plants before sunset...", "#b8860b"),
    )
    canvas.box((231, 61, 620, 154), "#eef0fe")
    for row, (sender, subject, start, colour) in enumerate(messages):
        top = 61 + 94 * row
        canvas.disc(268, top + 38, 20, colour)
        canvas.text(268, top + 38, sender[0], 18, "white", bold=True, at="m")
        canvas.text(302, top + 24, sender, 16, _INK, bold=row < 3)
        canvas.text(604, top + 24, f"{11 - row}:{42 - 5 * row}", 13, _QUIET, at="r")
        canvas.text(302, top + 47, subject, 15, _INK)
        canvas.text(302, top + 69, start, 14, _QUIET)
        canvas.line([(231, top + 94), (620, top + 94)], _LINE, 1)
    canvas.line([(620, 61), (620, 720)], _LINE, 1)


def _draw_message(canvas: Canvas) -> tuple[Corners, Corners]:
    for place, symbol in enumerate(("reply", "archive", "flag", "clock", "bin")):
        icon(canvas, symbol, 664 + 52 * place, 90, _QUIET)
    canvas.line([(620, 120), (1280, 120)], _LINE, 1)
    canvas.text(652, 160, "Spring poster, second draft", 26, _INK, bold=True)
    canvas.text(652, 196, "From Design team, today at 11:42", 14, _QUIET)
    canvas.text(
        652, 244, "The hills are softer now, and the sun sits a little lower. If you are happy", 16, _INK
    )
    canvas.text(652, 270, "with it, we will send it to the printer on Thursday.", 16, _INK)
    canvas.box((652, 306, 1132, 590), "#fde8cf")
    canvas.disc(990, 430, 58, "#f4a261")
    canvas.polygon(
        [(652, 520), (790, 410), (930, 520), (1040, 462), (1132, 530), (1132, 590), (652, 590)], "#7fb7a4"
    )
    canvas.polygon(
        [(652, 560), (730, 516), (880, 570), (1010, 524), (1132, 572), (1132, 590), (652, 590)], "#2f6f62"
    )
    canvas.text(680, 346, "SPRING FAIR", 28, "#7a3e1d", bold=True)
    reply = (652, 630, 782, 676)
    canvas.button(reply, "Reply", 16, _INDIGO)
    canvas.button((796, 630, 926, 676), "Forward", 16, _SHADE, _INK)
    return reply, (852, 70, 892, 110)


def _shop() -> Screen:
    canvas = Canvas(1280, 800, "#fbfaf6", scale=1.5)
    canvas.box((0, 0, 1280, 72), "white")
    canvas.line([(0, 72), (1280, 72)], _LINE, 1)
    canvas.disc(52, 36, 15, _GREEN)
    canvas.line([(46, 43), (58, 29)], "white", 2)
    canvas.text(78, 36, "Fern & Pot", 23, _GREEN, bold=True)
    for place, name in enumerate(("Plants", "Pots", "Care", "Gifts")):
        canvas.text(320 + 96 * place, 36, name, 17, _INK, bold=not place)
    canvas.box((820, 17, 1110, 55), _SHADE, radius=19)
    icon(canvas, "search", 846, 36, _QUIET)
    canvas.text(868, 36, "Find a plant", 15, _QUIET)
    icon(canvas, "heart", 1160, 36, _INK)
    icon(canvas, "bag", 1220, 36, _INK)
    canvas.disc(1232, 25, 8, "#d9572b")
    canvas.text(1232, 25, "2", 11, "white", bold=True, at="m")

    canvas.box((40, 100, 1240, 340), "#dcebdf", radius=18)
    canvas.text(84, 166, "Bring the garden indoors", 42, "#143d2f", bold=True)
    canvas.text(
        84, 216, "Easy plants for bright windows and dim corners, delivered in a week.", 18, "#33594a"
    )
    sale = (84, 256, 274, 306)
    canvas.button(sale, "Shop the sale", 17, _GREEN)
    for x, size, pot in ((930, 1.0, "#d98a5f"), (1050, 1.3, "#f6efe2"), (1160, 0.8, "#44607a")):
        _draw_plant(canvas, x, 322, size, pot)

    canvas.text(40, 382, "Popular this week", 24, _INK, bold=True)
    wares = (
        ("Snake plant", "$24", "#f3e6d8", "#c9734b"),
        ("Aloe vera", "$16", "#e2ecf4", "#44607a"),
        ("Spider plant", "$19", "#f4e3e6", "#b65c70"),
        ("Dwarf agave", "$32", "#ebeedb", "#c9a23b"),
    )
    for place, (name, price, ground, pot) in enumerate(wares):
        left = 40 + 306 * place
        canvas.box((left, 416, left + 282, 770), "white", radius=14, edge=_LINE)
        canvas.box((left + 12, 428, left + 270, 650), ground, radius=10)
        _draw_plant(canvas, left + 141, 632, 1.15 - 0.12 * (place % 3), pot)
        icon(canvas, "heart", left + 244, 454, _QUIET)
        canvas.text(left + 16, 678, name, 18, _INK, bold=True)
        canvas.text(left + 266, 678, price, 18, _INK, at="r")
        canvas.button((left + 16, 708, left + 266, 754), "Add to basket", 16, _GREEN)
    return _screen(
        canvas,
        "web",
        ("add the aloe vera to the basket", "buy the second plant", (362, 708, 612, 754), "text"),
        ("view my basket", "open the shopping cart", (1198, 14, 1244, 58), "icon"),
        ("shop the sale", "see the discounted plants", sale, "text"),
        ("go to the home page", "click the shop's logo", (0, 0, 220, 72), "text"),
    )


def _draw_plant(canvas: Canvas, x: float, ground: float, size: float, pot: str) -> None:
    def at(across: float, up: float) -> tuple[float, float]:
        return x + across * size, ground - up * size

    for lean, height, green in ((-52, 108, 0), (52, 112, 0), (-28, 142, 1), (30, 138, 1), (0, 160, 2)):
        middle = (50 + height) / 2
        outline = [
            at(lean / 6 - 5, 50),
            at(lean / 2 - 11, middle),
            at(lean, height),
            at(lean / 2 + 11, middle),
        ]
        canvas.polygon([*outline, at(lean / 6 + 5, 50)], ("#6bab7f", "#3f8f63", "#25714d")[green])
    canvas.polygon([at(-31, 48), at(31, 48), at(23, 0), at(-23, 0)], pot)
    canvas.box((*at(-35, 58), *at(35, 44)), pot, radius=4)


def _settings() -> Screen:
    canvas = Canvas(390, 780, "#f0f2f7", scale=3)
    icon(canvas, "back", 26, 28, _INDIGO)
    canvas.text(40, 28, "Home", 17, _INDIGO)
    icon(canvas, "signal", 326, 27, _INK)
    icon(canvas, "battery", 356, 28, _INK)
    canvas.text(20, 84, "Settings", 32, _INK, bold=True)
    canvas.box((16, 118, 374, 158), "#e0e3ec", radius=12)
    icon(canvas, "search", 40, 138, _QUIET)
    canvas.text(60, 138, "Search", 17, _QUIET)
    switches = (
        ("Airplane mode", "send", "#f08c2e"),
        ("Mobile data", "signal", "#2fa862"),
        ("Do not disturb", "clock", "#6d5ce8"),
    )
    pages = (
        ("Notifications", "bell", "#e5484d"),
        ("Sounds", "sound", "#d6409f"),
        ("Battery", "battery", "#2fa862"),
        ("Privacy", "lock", "#3a86c8"),
        ("Storage", "archive", "#7b8499"),
    )
    for top, rows in ((180, switches), (372, pages)):
        canvas.box((16, top, 374, top + 56 * len(rows)), "white", radius=14)
        for row, (name, symbol, colour) in enumerate(rows):
            y = top + 28 + 56 * row
            canvas.box((30, y - 16, 62, y + 16), colour, radius=8)
            icon(canvas, symbol, 46, y, "white")
            canvas.text(76, y, name, 18, _INK)
            if row:
                canvas.line([(76, y - 28), (374, y - 28)], _LINE, 1)
            if rows is pages:
                icon(canvas, "next", 352, y, _QUIET)
            else:
                on = name == "Mobile data"
                canvas.box((308, y - 15, 360, y + 15), "#2fa862" if on else "#d5d9e3", radius=15)
                canvas.disc(345 if on else 323, y, 13, "white")
    canvas.button((16, 676, 374, 730), "Sign out", 18, "white", "#d13438")
    canvas.box((130, 764, 260, 769), _INK, radius=2)
    return _screen(
        canvas,
        "mobile",
        ("turn on airplane mode", "enable flight mode", (304, 189, 364, 227), "icon"),
        ("check the battery level", "see how much charge is left", (16, 484, 374, 540), "text"),
        ("sign out", "log off from this account", (16, 676, 374, 730), "text"),
        ("go back to the home screen", "leave the settings", (0, 0, 100, 54), "text"),
    )


SCREENS: dict[str, Callable[[], Screen]] = {"Mail app": _mail, "Web shop": _shop, "Phone settings": _settings}
