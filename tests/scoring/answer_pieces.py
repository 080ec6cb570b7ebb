"""Fragments from which the differential and property tests assemble answers."""

TAGS = [
    *("<think>", "</think>", "<analysis>", "</analysis>", "<THINK>", "<thi", "nk>", "</", "think>", "<"),
    *("<answer>", "</answer>", "<tool_call>", "<box>", "</box>", '<point x="1" y="', '">', "<loc0012>"),
]
PUNCTUATION = [*"[](){},.;:-+=%*?!/\\'\"", ", ", " ", "  ", "\n", "\r", "\t", "\u00a0", "\x00", "\ud800"]
NUMBERS = [
    *("0", "1", "4", "5", "05", "12", "0.5", "0.25", ".3", "-7", "999", "1000", "1e9", "1,200", "9" * 400),
    *("²", "٥", "５", "五", "十", "five", "twenty", "one", "hundred", "dozen", "ſix"),
    *("[0.1, 0.2, 0.6, 0.7]", "(100,200,600,700)", "[0.6, 0.7, 0.1, 0.2]", "[0, 0, 0, 0]", "(3, 4)"),
]
WORDS = [
    *("color", "Color", "colour", "size", "SIZE", "orientation", "shape", "focus", "pattern", "location"),
    *("Yes", "no", "No", "A", "b", "İ", "x", "y", "x1", "width", "box_2d", "larger", "same", "differs"),
    *(" not ", " or ", " and ", " but ", " is ", "except ", "wait", "normally ", "answer", "Final answer: "),
    *('{"answer": ', '"arguments"', "\\boxed{", "I can't tell", "more than ", "total", "click", " pairs of"),
]
PIECES = TAGS + PUNCTUATION + NUMBERS + WORDS
