"""Read the count that an answer gives."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from scoring._tolerant.cues import Mention, Role
from scoring._tolerant.found import Found
from scoring._tolerant.framing import REFUSAL
from scoring._tolerant.mentions import choose, first_and_last
from scoring._tolerant.numerals import NUMERAL, value_of

_NEAR = 24
_MAX_SUMMED_DIGITS = 9

_NAMED_BEFORE = re.compile(
    r"(?:[a-z#^]|[a-z0-9]_|\d ?[x×] ?|\d[.:]|\d[- ]by[- ]|\bout of (?:the )?"
    r"|\b(?:step|row|column|cell|figure|fig\.|rank|file|line|level|version|no\.|question|option) "
    r"|\b(?:confidence|probability)\W{1,4}(?:of |is )?)\Z",
    re.I,
)
_NAMED_AFTER = re.compile(
    r"(?:st|nd|rd|th|d|s|k|px)\b|\s?(?:%|°|percent\b|degrees?\b|pixels?\b|cm\b|mm\b)| ?[x×] ?\d|[- ]by[- ]\d"
    r"|[.:]\d|[a-z]\d|-(?:pointed|sided|dimensional)",
    re.I,
)
_YEAR_BEFORE = re.compile(r"\b(?:in|since|from|until) \Z", re.I)
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_LIST_NUMBER = re.compile(r"^[ \t*#]*+(\d{1,2})[.)]\**+ ++(?=\S)", re.M)
_PRONOUN_BEFORE = re.compile(
    r"\b(?:this|that|the|no|which|each|every|any|an?|another|extra|other|additional|normal|real|usual"
    r"|left|right|at|on|in|from) \Z",
    re.I,
)
_PRONOUN_AFTER = re.compile(r" (?:of|another|by one|can|could|might|would|may|must|should)\b|'s\b", re.I)
_DIFFERENCE_AFTER = re.compile(
    r"\**+ (?:(?!or |and |but |not )[a-z]++ )?(?:more|extra|additional|fewer|less|too (?:many|few)"
    r"|(?:is |are )?(?:missing|removed|added))\b",
    re.I,
)
_ADDED_BEFORE = re.compile(r"(?:\b(?:and|plus)|\+) \Z", re.I)
_BOUND_BEFORE = re.compile(
    r"(?:\b((?:more|less|fewer|greater) than|at (?:least|most)|over|under|up to)(?: the)? [{*]{0,2}"
    r"|[≥≤]\s?)\Z",
    re.I,
)
_BOUND_AFTER = re.compile(r"[}*]{0,2}(?: or (?:more|less|fewer)\b|\+(?![\s+]*+[\w({]|\+))", re.I)
# "One dog", "four-legged" and "two of the legs" are the count only where the answer has no other.
_DETAIL_AFTER = re.compile(
    r"-[a-z]| of (?:the|them|which|its)\b"
    r"| (?:[a-z]++ )?(?:image|picture|photo|animal|dog|cat|horse|bird|flag|logo|board|shoe|car"
    r"|grid)\b(?! [a-z]+s\b)",
    re.I,
)
_PAIRS_AFTER = re.compile(r" pairs? of\b", re.I)
_MINUS_BEFORE = re.compile(r"(?:(?:\A|[{:] ?|\bis )minus|\bnegative) \Z", re.I)
_HALF_AFTER = re.compile(r" and a half\b", re.I)
_BETWEEN = re.compile(r"\bbetween (\S{1,12}) and\b", re.I)
_ONE_IN_WORDS = re.compile(r"\b(?:a|only a|just a) (?:single|lone)\b", re.I)
_UPLOAD_AFTER = re.compile(
    r" (?:[a-z]++ )?(image|picture|photo|screenshot|attachment)s?\b"
    r"(?! (?!(?:of|and|but|so|in|here|with|at|was|is|attached|provided|uploaded)\b)[a-z])",
    re.I,
)
_ABOUT_UPLOADS = re.compile(r"upload|attach|\bas an ai\b|\bre-?send\b|\bplease\b", re.I)
_NONE = re.compile(
    r"\A\W*+(?:none|nil)\W*+\Z|\b(?:there (?:are|is)|i (?:see|count)|has|contains|shows) (?:none\b|no (?!"
    r"way|image|picture|photo|idea|answer|clear|information|doubt|extra|more|missing"
    r"|\w++ (?:provided|attached)))",
    re.I,
)
_COUNTED = re.compile(
    r"\b(?:how many|count the|number of)((?: (?!(?:are|is|does|do|in|on|of|can|that|there)\b)[a-z]++){1,6})",
    re.I,
)
_NOUN_PHRASE = re.compile(r"[}*]{0,2}((?:[ -](?!(?:and|or|with|in|on|but|of)\b)[a-z]{1,20}){1,4})", re.I)


def read_count(text: str, question: str) -> Found[str] | None:
    text = _BETWEEN.sub(r"\1 to", text)
    noun = _counted_noun(question)
    mentions = _without_counting_aloud(list(_mentions(text, noun)))
    found = choose(text, mentions, _sum_of_the_rest)
    if found and found.value and not NUMERAL.fullmatch(found.value.lstrip("-")):
        return Found(None, "ambiguous", f"The answer gives only a bound, “{found.value[: 2 * _NEAR]}”.")
    if mentions or REFUSAL.search(text):
        return found
    if (one := _ONE_IN_WORDS.search(text)) and not _counts_uploads(text, one.end(), noun):
        return Found("1")
    return Found("0") if _NONE.search(text) else None


def _counted_noun(question: str) -> str:
    asked = _COUNTED.search(question)
    return asked[1].split()[-1].lower().removesuffix("s") if asked else ""


def _counts_uploads(text: str, end: int, noun: str) -> bool:
    """In "I can only see one image; please upload again" the number is of what the model was sent."""
    upload = _UPLOAD_AFTER.match(text, end)
    if not upload or upload[1].lower() == noun:
        return False
    return bool(noun or _ABOUT_UPLOADS.search(text, max(0, end - 8 * _NEAR), end + 8 * _NEAR))


def _mentions(text: str, noun: str) -> Iterator[Mention]:
    list_numbers = {item.start(1) for item in _LIST_NUMBER.finditer(text)}
    if len(list_numbers) < 2:
        list_numbers.clear()
    for numeral in first_and_last(list(NUMERAL.finditer(text))):
        start, end = numeral.span()
        before = text[max(0, start - _NEAR) : start]
        if (
            start in list_numbers
            or not _is_a_count(text, numeral, before)
            or _counts_uploads(text, end, noun)
        ):
            continue
        value = value_of(numeral)
        if _MINUS_BEFORE.search(before):
            value = f"-{value}"
        if _HALF_AFTER.match(text, end) and "." not in value:
            value += ".5"
        if _PAIRS_AFTER.match(text, end) and value.isdigit() and len(value) <= _MAX_SUMMED_DIGITS:
            value = str(2 * int(value))
        mention = Mention(start, end, value)
        if bound := _BOUND_BEFORE.search(before):
            mention.value, mention.role = f"{(bound[1] or bound[0]).strip().lower()} {value}", Role.USUAL
        elif bound := _BOUND_AFTER.match(text, end):
            mention.value = value + bound[0].lstrip("}*")
        elif _DETAIL_AFTER.match(text, end):
            mention.role = Role.DETAIL
        if noun and (phrase := _NOUN_PHRASE.match(text, end)):
            mention.on_topic = noun in (word.removesuffix("s") for word in phrase[1].lower().split())
        yield mention


def _is_a_count(text: str, numeral: re.Match[str], before: str) -> bool:
    end = numeral.end()
    if numeral["han"]:
        # 一个 is mostly the indefinite article.
        return numeral[0] != "一" or not text[end + 1 : end + 3].isalpha() or len(text) - end < 4
    if _NAMED_BEFORE.search(before) or _NAMED_AFTER.match(text, end):
        return False
    if numeral[0].lower() == "one" and (_PRONOUN_BEFORE.search(before) or _PRONOUN_AFTER.match(text, end)):
        return False
    if _YEAR.fullmatch(numeral[0]) and _YEAR_BEFORE.search(before):
        return False
    return not _DIFFERENCE_AFTER.match(text, end) or bool(_ADDED_BEFORE.search(before))


def _without_counting_aloud(mentions: list[Mention]) -> list[Mention]:
    """Drop a leading "1, 2, 3" where the answer goes on to state that count."""
    steps = sum(1 for _ in takewhile(lambda step: step[1].value == str(step[0]), enumerate(mentions, 1)))
    restated = steps >= 2 and steps < len(mentions) and mentions[steps].value == str(steps)
    return mentions[steps:] if restated else mentions


def _sum_of_the_rest(mentions: Sequence[Mention]) -> str | None:
    """Settle "5 legs: 2 in front and 3 behind". A bare list such as "1, 2, 3" is no such breakdown."""
    values = [mention.value for mention in mentions]
    if len(values) < 3 or not all(value.isdigit() and len(value) <= _MAX_SUMMED_DIGITS for value in values):
        return None
    if mentions[1].start - mentions[0].end < len(" legs"):
        return None
    total = sum(map(int, values))
    return values[0] if 2 * int(values[0]) == total else None
