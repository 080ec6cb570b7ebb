"""Choose, among the values that an answer mentions, the one that it commits to.

Each mention is judged by the words between it and the mention before, so the text is scanned once.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from scoring._tolerant.found import Found, ambiguous, excerpt
from scoring._tolerant.framing import CORRECTION, REFUSAL


class Mark(IntEnum):
    """How a value is set off as the answer."""

    NONE = 0
    BOLD = 1
    ALONE = 2
    STATED = 3
    FINAL = 4


class Role(IntEnum):
    """What the sentence does with a value."""

    DENIED = 0
    USUAL = 1
    PLAIN = 2
    SEEN = 3
    CONCLUDED = 4
    TOTAL = 5


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    value: str
    role: Role = Role.PLAIN
    mark: Mark = Mark.NONE
    on_topic: bool = False
    attempt: int = 0
    """How many self-corrections precede it."""
    hedge: int = 0
    """Mentions offered as alternatives, as in "4 or 5", share this number."""


_NEAR = 64
_WRAPPING = r"""[\s*_`"'$(){}\[\]<>]"""
_CUE = re.compile(
    rf"(?P<correction>{CORRECTION.pattern}|(?<=[,.—–…-])\s?no\s?[,—–-])"
    r"|(?P<contrast>\b(?:but|however|yet|whereas|nevertheless)\b|但|不过)"
    r"|(?P<stop>[.!?;](?!\w)|\n)|(?P<comma>,)"
    rf"|(?P<refusal>{REFUSAL.pattern}|\bwhether\b)"
    r"|(?P<usual>\b(?:normal(?:ly)?|usual(?:ly)?|typical(?:ly)?|general(?:ly)?|ordinar(?:y|ily)|standard"
    r"|traditional(?:ly)?|regular|official(?:ly)?|original(?:ly)?|real|classic|most \w+s|should have"
    r"|supposed to"
    r"|would (?:have|be)|expect(?:ed)?|at first|initially|might (?:seem|think|look|appear)|if)\b|通常"
    r"|一般|正常)"
    r"|(?P<seen>\b(?:(?:i|we)(?: can| only| actually| do)? (?:count|see|find|observe)(?:ed)?|this"
    r"|here|actually"
    r"|in fact|(?:image|picture|photo) (?:shows|has|contains)|in the (?:image|picture|photo)|shown"
    r"|pictured)\b|图中)"
    r"|(?P<concluded>\b(?:so|therefore|thus|hence|in (?:conclusion|summary)|overall|click|tap)\b|所以|因此)",
    re.I,
)
_DENIAL = re.compile(
    r"(?:\b(?:not|never|neither|nor|rather than|instead of|unlike|as opposed to|isnt|rule out)|n't)"
    r"(?: (?!and\b|with\b|as\b|so\b|only\b|because\b|since\b)[a-z']++){0,3}"
    + _WRAPPING
    + r"*+\Z|(?:不是|而非)\Z",
    re.I,
)
_DENIED_AFTER = re.compile(
    _WRAPPING
    + r"{0,4}(?:[a-z]++ )?(?:(?:is|was|would be) (?:wrong|incorrect|not (?:right|correct|it|the answer))"
    r"|isn't (?:right|correct))|\W{0,2}\? (?:no|nope)\b",
    re.I,
)
_USUAL_AFTER = re.compile(
    _WRAPPING
    + r"{0,4}(?:[a-z]++ )?(?:(?:is|are|would be) (?:the )?(?:norm|normal|usual|typical|standard|expected)"
    r"|normally|usually|typically)\b",
    re.I,
)
_FILLER = (
    r"(?:\W{0,8}(?:is|are|be|would|should|must|will|clearly|likely|probably|therefore|then|option"
    r"|that|there))"
)
_STATED = re.compile(
    r"(?:(?P<final>\bfinal\W(?:answer|count|result|choice)|最终答案)"
    r"|\banswer(?: to (?:the|your|this) question)?"
    r"|\b(?:correct|best|right) (?:option|choice)|\b(?:choose|pick|select|go with|verdict)|答案)"
    + _FILLER
    + r"{0,4}[是为]?(?:\W|\\boxed){0,20}\Z",
    re.I,
)
_STATED_AFTER = re.compile(
    _WRAPPING + r"{0,4}is (?:the |my )?(?:(?:correct|right|best|final)\b|answer\b)", re.I
)
_TOTAL = re.compile(
    r"(?:\b(?:total(?:l?ing|s)?(?: (?:number|count))?(?: of(?: [a-z]++){0,3})?|altogether|in all|sum"
    r"|making|makes"
    r"|giving|gives|leaving|leaves)(?:\W{1,3}(?:there|it|is|are|has|us|to)){0,3}|[\w)]\s?=|共有?)\W{0,8}\Z",
    re.I,
)
_TOTAL_AFTER = re.compile(
    _WRAPPING + r"{0,4}(?:[a-z]++ ){0,2}(?:in total|total(?!:| of)|altogether|in all)\b", re.I
)
_BRACE_BEFORE = re.compile(r"\{[\s*_\"'!$]{0,4}\Z")
_BRACE_AFTER = re.compile(r"(?: [a-z]{1,20}){0,2}[\s*_\"'!$.]{0,4}(?:\}|\Z)", re.I)
_BOLD_BEFORE = re.compile(r"(?:\A|[^\w*])(?:\*\*|__)[(\[]?\Z")
_ALONE_BEFORE = re.compile(r"(?:\n|[.!?] )[ \t*_`\"'$(\[#>]{0,6}\Z")
_ALONE_AFTER = re.compile(r"[ \t*_`\"'$)\]]{0,6}(?:\Z|\n|[.!](?:\W|\Z))")
_OR = re.compile(
    r"(?: [a-z]{1,20})?\W{0,6}(?:(?:or|to|maybe|perhaps|possibly|或者?|到"
    r"|至)(?: (?:maybe|perhaps|possibly|even))?"
    r"|(?:(?:but|or|though) )?(?:it |there )?(?:could|might|may)(?: also)? be)\W{0,6}"
    r"|[}*]{0,2} ?[/~] ?[{*]{0,2}|[-–]",
    re.I,
)
_ROLES = {"refusal": Role.DENIED, "usual": Role.USUAL, "seen": Role.SEEN, "concluded": Role.CONCLUDED}

TieBreak = Callable[[Sequence[Mention]], str | None]


def choose(text: str, mentions: Sequence[Mention], tie_break: TieBreak | None = None) -> Found[str] | None:
    """The value that `text` commits to, or that it is ambiguous. None where it commits to no mention."""
    if not mentions:
        return None
    contrasted = _judge(text, mentions)
    live = [mention for mention in mentions if mention.role > Role.DENIED]
    if all(mention.role == Role.USUAL and mention.mark < Mark.STATED for mention in live):
        # "Normally 4, but not here" and "I can't see it; dogs usually have 4" say nothing of the picture.
        if not live or contrasted or REFUSAL.search(text):
            return None
    elif any(mention.role > Role.PLAIN for mention in live):
        live = [m for m in live if m.role > Role.USUAL or m.mark == Mark.FINAL]
    else:
        live = [m for m in live if m.role > Role.USUAL or m.mark >= Mark.STATED]
    latest = [mention for mention in live if mention.attempt == live[-1].attempt]
    best = max(map(_strength, latest))
    leaders = [mention for mention in latest if _strength(mention) == best]
    if best[0] == Mark.FINAL:
        leaders = leaders[-1:]
    hedges = {mention.hedge for mention in leaders}
    values = dict.fromkeys(mention.value for mention in latest if mention.hedge in hedges)
    value = leaders[0].value
    if len(values) > 1:
        unhedged = len(hedges) == len(leaders) and {mention.value for mention in leaders} == set(values)
        settled = tie_break(leaders) if tie_break and unhedged else None
        if settled is None:
            return ambiguous(values)
        value = settled
    other = next((mention for mention in mentions if mention.value != value), None)
    return Found(value, note=_why_not(other, live[-1].attempt) if other else "")


def _strength(mention: Mention) -> tuple[int, bool, int]:
    # Bold type is also used for the parts of a sum, so a total outranks it.
    mark = max(mention.mark, Mark.BOLD) if mention.role == Role.TOTAL else mention.mark
    return mark, mention.on_topic or mention.role == Role.TOTAL, mention.role


def _why_not(other: Mention, attempt: int) -> str:
    if other.role == Role.DENIED:
        return f"The answer rules out {excerpt(other.value)}."
    if other.role == Role.USUAL:
        return f"The answer gives {excerpt(other.value)} only as what is usual or expected."
    if other.attempt < attempt:
        return f"The model corrects its earlier {excerpt(other.value)}."
    return f"The answer mentions {excerpt(other.value)} only in passing."


def _judge(text: str, mentions: Sequence[Mention]) -> bool:
    """Set each mention's role, mark, attempt and hedge. Tell whether a "but" follows the last one."""
    role, attempt = Role.PLAIN, 0
    previous: Mention | None = None
    for index, mention in enumerate(mentions):
        start = previous.end if previous else 0
        spent = previous is not None
        for cue in _CUE.finditer(text, start, mention.start):
            kind = cue.lastgroup or ""
            attempt += kind == "correction"
            if kind in _ROLES:
                # "So a dog normally has 4" is still about dogs, and "can't tell if this is 4" still a doubt.
                if role > Role.DENIED and not (kind == "concluded" and role == Role.USUAL):
                    role, spent = _ROLES[kind], False
            elif kind != "comma" or spent or role == Role.DENIED:
                role = Role.PLAIN
        before = text[max(start, mention.start - _NEAR) : mention.start]
        if mention.start < _NEAR and previous is None:
            before = "\n" + before
        mention.attempt, mention.hedge = attempt, index
        mention.mark = _mark(text, mention, before)
        if mention.role == Role.PLAIN:
            mention.role = _role(text, mention, before, role)
        if previous and _OR.fullmatch(text, start, mention.start):
            mention.hedge = previous.hedge
            mention.role = previous.role if previous.role < Role.PLAIN else max(mention.role, Role.PLAIN)
        previous = mention
    return any(cue.lastgroup == "contrast" for cue in _CUE.finditer(text, mentions[-1].end))


def _role(text: str, mention: Mention, before: str, of_clause: Role) -> Role:
    if _DENIAL.search(before) or _DENIED_AFTER.match(text, mention.end):
        return Role.DENIED
    if _USUAL_AFTER.match(text, mention.end):
        return min(Role.USUAL, of_clause)
    if of_clause >= Role.PLAIN and (_TOTAL.search(before) or _TOTAL_AFTER.match(text, mention.end)):
        return Role.TOTAL
    return of_clause


def _mark(text: str, mention: Mention, before: str) -> Mark:
    stated = _STATED.search(before)
    if stated:
        return Mark.FINAL if stated["final"] else Mark.STATED
    braced = _BRACE_BEFORE.search(before) and _BRACE_AFTER.match(text, mention.end)
    if braced or _STATED_AFTER.match(text, mention.end):
        return Mark.STATED
    if _ALONE_BEFORE.search(before) and _ALONE_AFTER.match(text, mention.end):
        return Mark.ALONE
    return max(mention.mark, Mark.BOLD if _BOLD_BEFORE.search(before) else Mark.NONE)
