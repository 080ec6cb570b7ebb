"""Read the letter of a chosen option."""

import re
from collections.abc import Iterator, Mapping

from scoring._tolerant.cues import Mark, Mention
from scoring._tolerant.found import Found
from scoring._tolerant.framing import nothing_found, prose
from scoring._tolerant.mentions import choose

_KEYS = ("choice", "option", "letter", "result", "prediction", "response")
_USUAL_LETTERS = "ABCDEFGH"
_NEAR = 16

_LETTER = re.compile(r"(?<![A-Za-z0-9'])(?<![A-Za-z]\.)[A-Za-z](?![A-Za-z0-9']|\.[A-Za-z]\.|-[a-z])")
_WORD_FOLLOWS = re.compile(
    r" ++(?!(?:is|and|or|because|since|as|seems|would|was|fits|matches|not|but)\b)[a-z]"
)
_ANNOUNCED = re.compile(r"(?:\b(?:option|choice|answer|answer is|letter|or)\W{1,4}|[(\[{*\"])\Z", re.I)
_CLOSED = re.compile(r"[)\]}*\".,:!]|\s*+\Z|\n| or\b")
_OPENING = re.compile(r"\W{0,4}[A-Za-z](?:[).:]|\*\*|\n)")
_LABEL_END = re.compile(r"[).:]\**+ ")


def read_choice(answer: str, options: Mapping[str, str]) -> Found[str]:
    text = prose(answer, _KEYS)
    mentions = list(_letters(text, "".join(options).upper() or _USUAL_LETTERS))
    if mentions and _OPENING.match(text) and not any(_LABEL_END.match(text, m.end) for m in mentions[1:]):
        mentions[0].mark = Mark.BOLD
    found = choose(text, mentions or _option_texts(text, options))
    if found and found.value:
        return Found(found.value.lower(), note=found.note)
    return found or nothing_found(answer, text, "option")


def _letters(text: str, letters: str) -> Iterator[Mention]:
    for found in _LETTER.finditer(text):
        letter, (start, end) = found[0], found.span()
        if letter.upper() not in letters:
            continue
        before = text[max(0, start - _NEAR) : start]
        if letter.islower():
            is_option = _CLOSED.match(text, end) and (not before.strip() or _ANNOUNCED.search(before))
        elif letter in "AI" and _WORD_FOLLOWS.match(text, end):
            is_option = _ANNOUNCED.search(before) if before.lower().endswith(("option ", "choice ")) else None
        else:
            is_option = found
        if is_option:
            yield Mention(start, end, letter.upper())


def _option_texts(text: str, options: Mapping[str, str]) -> list[Mention]:
    named = sorted(
        ((name.strip(), letter) for letter, name in options.items()), key=lambda pair: -len(pair[0])
    )
    named = [(name, letter) for name, letter in named if name]
    if not named:
        return []
    pattern = re.compile("|".join(rf"(?<!\w)({re.escape(name)})(?!\w)" for name, _ in named), re.I)
    return [
        Mention(*hit.span(), named[(hit.lastindex or 1) - 1][1].upper()) for hit in pattern.finditer(text)
    ]
