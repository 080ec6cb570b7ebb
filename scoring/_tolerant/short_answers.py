"""Read a short answer: a count, a yes or no, or a few words."""

import re
from typing import Literal

from scoring._tolerant.counts import read_count
from scoring._tolerant.found import Found, ambiguous, remember_short_answers
from scoring._tolerant.framing import REFUSAL, nothing_found, plain_forms, prose
from scoring._tolerant.numerals import NUMERAL, value_of
from scoring._tolerant.yes_no import read_yes_no

Kind = Literal["count", "yes or no", "phrase"]

_KEYS = ("total", "count", "number", "result", "prediction", "response", "value")
_TRUTH_WORDS = {"true": "yes", "false": "no"}
_PUNCTUATION = " \t\n.,;:!?*_`\"'{}[]()$"
_ARTICLE = re.compile(r"\A(?:an?|the) (?=\w)")
_UNIT = re.compile(r"(?: [a-z]++)?")
_DECIMAL = re.compile(r"-?\d++(?:\.\d++)?")
_FORMAT_EXAMPLE = re.compile(
    r"\b(?:e\.g\.?|for example|for instance|such as)[,:]? ?\{\w{1,8}\}(?! or \{)", re.I
)
_BRACED = re.compile(r"\{([^{}]++)\}")
_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_INTRODUCTION = re.compile(r"\banswer\**+(?: is\b:?|:)|\A(?:it is|it's|they are|this is)\b", re.I)
_SENTENCE_END = re.compile(r"\.\s|\n")


@remember_short_answers
def canonical(label: str) -> str:
    """One spelling for a truth, a bias or a phrase, so that `05`, `5.0` and `five` are equal."""
    text = " ".join(plain_forms(label).lower().split())
    numeral = NUMERAL.match(text)
    if not numeral:
        text = text.strip(_PUNCTUATION)
        numeral = NUMERAL.match(text)
    if numeral and _UNIT.fullmatch(text.rstrip(_PUNCTUATION), numeral.end()):
        return value_of(numeral)
    text = _ARTICLE.sub("", text.strip(_PUNCTUATION)) or label
    return _TRUTH_WORDS.get(text, text)


def kind_of(canonical_truth: str) -> Kind:
    if canonical_truth in ("yes", "no"):
        return "yes or no"
    return "count" if _DECIMAL.fullmatch(canonical_truth) else "phrase"


@remember_short_answers
def read_short_answer(answer: str, kind: Kind, question: str = "") -> Found[str]:
    text = prose(answer, _KEYS)
    own_words = _FORMAT_EXAMPLE.sub(" ", text.replace(question, " ") if "?" in question else text)
    if kind == "count":
        found = read_count(own_words, question)
    elif kind == "yes or no":
        found = read_yes_no(own_words, question)
    else:
        found = _read_phrase(own_words)
    return found or nothing_found(answer, text, kind)


def _read_phrase(text: str) -> Found[str] | None:
    phrases = _BRACED.findall(text)
    if not phrases:
        *introduced, rest = _INTRODUCTION.split(text)
        if introduced:
            rest = _SENTENCE_END.split(rest.lstrip(_PUNCTUATION), maxsplit=1)[0]
        phrases = _BOLD.findall(rest) or [rest]
    values = dict.fromkeys(canonical(phrase.strip()) for phrase in phrases if phrase.strip())
    if len(values) > 1:
        return ambiguous(values)
    value = next(iter(values), "")
    return Found(value) if value and not REFUSAL.search(value) else None
