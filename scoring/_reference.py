"""How lmms-eval 0.7.3 reads and compares answers, quirks included. Reasoning blocks are already gone."""

import re

_NUMBER = r"(-?\d++(?:\.\d++)?)"
_BRACKETED_BOX = re.compile(r"[\[(]\s*+" + r",\s*+".join([_NUMBER] * 4) + r"\s*+[\])]")


def comma_set(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, text.lower().split(",")))


def category_set(answer: str) -> frozenset[str]:
    return comma_set(answer.strip("[").strip("]"))


def first_character(answer: str) -> str:
    return answer.lower().strip().strip(",").strip(")")[:1]


def unbraced(text: str) -> str:
    return text.strip().lower().strip("{}").strip()


def joined_digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def match_truth_and_bias(answer: str, truth: str, bias: str | None) -> tuple[bool, bool]:
    """All three are `unbraced`. Digits are compared only where neither text matches."""
    if answer in (truth, bias):
        return answer == truth, answer == bias
    digits = joined_digits(answer)
    if not digits:
        return False, False
    return digits == joined_digits(truth), digits == joined_digits(bias or "")


def bracketed_numbers(answer: str) -> list[float] | None:
    found = _BRACKETED_BOX.search(answer)
    return [float(number) for number in found.groups()] if found else None


def unit_scaled(numbers: list[float]) -> list[float]:
    return [number / 1000 for number in numbers] if max(numbers) > 1 else numbers
