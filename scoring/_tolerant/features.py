"""The words that name SALBench's categories."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NOUNS = {
    "orientation": (
        r"orient(?:ations?|ated|ed)|rotations?|angles?|directions?|tilt|slant|inclination" r"|[方朝]向"
    ),
    "color": r"colou?r(?:s|ed|ing|ation)?|hues?|shades?|tint|brightness|saturation|颜色",
    "focus": r"focus|blur(?:riness)?|sharpness|clarity|depth of field|焦点|清晰度",
    "shape": r"shape[sd]?|forms?|geometry|形状",
    "size": r"size[sd]?|scale|dimensions?|length|width|height|thickness|大小|尺寸",
    "location": r"locations?|positions?|positioning|placement|位置",
    "pattern": r"patterns?|textures?|markings|图案|纹理",
}
# These say by themselves that the object differs.
_COMPARISONS = {
    "orientation": r"rotated|tilted|slanted|angled|flipped|upside[- ]down|sideways",
    "color": r"darker|brighter|lighter",
    "focus": r"blurr(?:y|ed|ier)|out[- ]of[- ]focus|sharper|unfocused|defocused",
    "size": r"larger|bigger|smaller|tinier|longer|shorter|taller|wider|narrower|thicker|thinner",
    "location": (
        r"displaced|misplaced|shifted|out of (?:line|place)"
        r"|(?:located|positioned|placed) (?:away|apart|differently)"
    ),
    "pattern": r"striped|dotted|spotted|checkered|patterned|textured",
}
_COLOURS = r"red|green|blue|yellow|orange|purple|pink|brown|black|white|gr[ae]y|cyan|magenta"
# Two different values of one feature ("red, while the others are green") also name it.
_VALUES = {
    "orientation": r"horizontal|vertical|diagonal|upright",
    "color": _COLOURS,
    "shape": r"circle|square|triangle|star|rectangle|round",
    "size": r"large|big|small|tiny|huge",
}

VALUE_WORDS = "|".join(_VALUES.values())

_NEAR = 24


def _any_of(words: dict[str, str], prefix: str = "") -> str:
    return "|".join(f"(?P<{prefix}{category}>{pattern})" for category, pattern in words.items())


_FEATURE = re.compile(rf"(?<![a-z])(?:{_any_of(_COMPARISONS, 'more_')}|{_any_of(_NOUNS)})(?![a-z])")
_VALUE = re.compile(rf"\b(?:{_any_of(_VALUES)})(?=(?:s|ly)?\b)")
_CONTRAST = re.compile(r"\b(?:others?|rest|among|while|whereas|unlike|instead of|rather than)\b")

# "The odd shape" is an object and "I'll focus on" a verb; neither names a feature.
_TWO_SENSES = re.compile(r"shapes?|forms?|patterns?|focus|positions?|locations?")
_AS_FEATURE = re.compile(
    r"\b(?:in|its|their|different|same|by|distinct|unique|similar|identical|terms of|not(?: the)?|and|or) \Z"
)
_THING_BEFORE = re.compile(
    r"\b(?:odd|one|this|that|these|each|every|other|target|all(?: the| of the)?|a|to|i|i'll|let's|we"
    r"|they|grid|at"
    rf"|\d|{_COLOURS}|larger|smaller|bigger|tilted|rotated|highlighted|boxed|marked|of the|breaks the) \Z"
)
_THING_AFTER = re.compile(
    r" (?:that|which|with|has|have|(?<=focus )on|at|an?|inside|in (?:the|row)|stands?"
    r"|differs? (?:in|by|from the others in)|(?:is|are)(?! (?:\w++ )?"
    r"(?:different|the|not|identical|similar|unique|distinct|what|same)\b(?! in\b)))\b"
)
_NO_FEATURE = re.compile(
    r"(?:no longer|(?:object|item|one) in focus|(?:image|picture|photo) is (?:too |very )?blurr(?:y|ed)"
    r"|(?<!different)(?<!same)(?<!differently)-(?:shaped|colou?red|sized))\Z"
)


class Feature(NamedTuple):
    start: int
    end: int
    category: str
    compares: bool


def features_in(text: str) -> Iterator[Feature]:
    """Where lower-case `text` names a category."""
    for word in _FEATURE.finditer(text):
        start, end = word.span()
        before = text[max(0, start - _NEAR) : start]
        if _NO_FEATURE.search(before + word[0]):
            continue
        if _TWO_SENSES.fullmatch(word[0]) and not _AS_FEATURE.search(before):
            plural_thing = word[0] == "shapes" and before.endswith("the ")
            if plural_thing or _THING_BEFORE.search(before) or _THING_AFTER.match(text, end):
                continue
        name = word.lastgroup or ""
        yield Feature(start, end, name.removeprefix("more_"), name.startswith("more_"))


def category_of(word: str) -> str | None:
    """The category that one lower-case word names."""
    found = _FEATURE.fullmatch(word)
    return (found.lastgroup or "").removeprefix("more_") if found else None


def values_in(text: str) -> dict[str, set[str]]:
    """Words such as "red" and "vertical", by category."""
    seen: dict[str, set[str]] = {}
    for word in _VALUE.finditer(text):
        seen.setdefault(word.lastgroup or "", set()).add(word[0])
    return seen


def contrasted_values(text: str) -> set[str]:
    """The categories of which `text` sets two values against each other."""
    if not _CONTRAST.search(text):
        return set()
    return {category for category, values in values_in(text).items() if len(values) > 1}
