"""Judge each value that an answer mentions by the words around it.

A mention looks back only as far as the mention before it, so the text is scanned once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from scoring._tolerant.framing import CORRECTION, INTERJECTED_NO, REFUSAL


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
    DETAIL = 1
    USUAL = 2
    PLAIN = 3
    SEEN = 4
    CONCLUDED = 5
    TOTAL = 6


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    value: str
    role: Role = Role.PLAIN
    mark: Mark = Mark.NONE
    on_topic: bool = False
    """Whether it counts the thing that the question asks about."""
    asserted: bool = False
    """Whether the words before it put it forward, as "it's" or "there are" do."""
    attempt: int = 0
    """How many self-corrections precede it."""
    hedge: int = 0
    """Mentions offered as alternatives, as in "4 or 5", share this number."""


_NEAR = 64
_WRAP = r"""[\s*_`"'$(){}\[\]<>]"""
_NOUN = _WRAP + r"{0,4}(?:[a-z]++ )?"

_CUE = re.compile(
    rf"(?P<correction>{CORRECTION.pattern}|{INTERJECTED_NO})"
    r"|(?P<stop>[.!?;](?!\w)|\n)|(?P<comma>,)"
    r"|(?P<contrast>但|不过)|(?P<usual_zh>通常|一般|正常)|(?P<seen_zh>图中)|(?P<concluded_zh>所以|因此)"
    r"|\b(?:"
    r"(?P<seen>(?:i|we)(?: can| only| actually| do)? (?:count|see|find|observe)(?:ed)?|count(?=:)|this one"
    r"|but there (?:are|is)|in fact|(?:image|picture|photo) (?:shows|has|contains))"
    r"|(?P<pointed>this|here|actually|really|shown|pictured|in the (?:image|picture|photo))"
    r"|(?P<contrast_en>but|however|yet|whereas|nevertheless)"
    rf"|(?P<refusal>{REFUSAL.pattern}|whether)"
    r"|(?P<usual>(?:normal|usual|typical|general|traditional|official|original)(?:ly)?|ordinar(?:y|ily)"
    r"|standard|regular|real|classic|obvious|common|most (?:\w+s|people)|should have|supposed to"
    r"|would have"
    r"|(?<!answer )(?<!total )(?<!count )(?:would|should) be|expect(?:ed)?"
    r"|at first|initially|might (?:seem|think|look|appear)|if)"
    r"|(?P<concluded>so|therefore|thus|hence|in (?:conclusion|summary)|overall|click|tap)"
    r"|(?P<detail>including|of which|arranged|label+ed|numbered|because|since"
    r"|(?:in|into|across)(?= \d| [a-z]++ (?:rows|columns|groups)))"
    r")\b",
    re.I,
)
_DENIAL = re.compile(
    r"(?:\b(?:not|never|neither|nor|rather than|instead of|unlike|as opposed to|isnt|rule out)|n't)"
    rf"(?: (?!(?:and|with|as|so|only|because|since)\b)[a-z']++){{0,3}}{_WRAP}*+\Z|(?:不是|而非)\Z",
    re.I,
)
_DENIED_AFTER = re.compile(
    _NOUN + r"(?:(?:is|was|would be) (?:wrong|incorrect)|is(?: not|n't) (?:right|correct|it|the answer))"
    r"|\W{0,2}\? (?:no|nope)\b|\W{1,6}(?:(?:wait|no|actually)\W{1,3}){0,2}that(?:'s| is) (?:wrong|incorrect)",
    re.I,
)
_USUAL_AFTER = re.compile(
    _NOUN + r"(?:(?:is|are|would be) (?:the )?(?:norm|normal|usual|typical|standard|expected)"
    r"|normally|usually|typically)\b",
    re.I,
)
_OWN_ADJECTIVE = re.compile(r" (?:normal|regular|standard|real|usual|original)\b", re.I)
_ANNOUNCED = re.compile(
    r"(?:(?P<final>\b(?:final|correct|right|real|actual)\W(?:answer|count|result|choice|number)|最终答案)"
    r"|答案"
    r"|\b(?:answer(?: to (?:the|your|this) question)?|(?:correct|best|right) (?:option|choice)"
    r"|choose|pick|select|go with|verdict))"
    r"(?:\W{0,8}+(?:is|are|be|would|should|must|will|clearly|likely|probably|therefore|then|option|that"
    r"|there)\b){0,4}[是为]?(?:\\boxed|\W){0,20}+\Z",
    re.I,
)
_ANNOUNCED_AFTER = re.compile(_WRAP + r"{0,4}is (?:the |my )?(?:correct|right|best|final|answer)\b", re.I)
_ASSERTED = re.compile(
    r"(?:[^\w\s]|\b(?:it's|is|are|be|has|have|see|count|meant?|that|actually|only|just|at))\W{0,8}+\Z", re.I
)
_TOTAL = re.compile(
    r"(?:\b(?:total(?:l?ing|s)?(?: (?:number|count))?(?: of(?: [a-z]++){0,3})?|altogether|in all|sum"
    r"|making|makes|giving|gives|leaving|leaves|which is|that's)(?:\W{1,3}(?:there|it|is|are|has|us|to)){0,3}"
    r"|(?:\A|[\w)])\s?=|共有?)\W{0,8}+\Z",
    re.I,
)
_TOTAL_AFTER = re.compile(
    _WRAP + r"{0,4}(?:[a-z]++ ){0,2}(?:in total|total(?!:| of)|altogether|in all)\b", re.I
)
_BRACE_BEFORE = re.compile(r"\{[\s*_\"'!$]{0,4}\Z")
_BRACE_AFTER = re.compile(r"(?: [a-z]{1,20}){0,2}[\s*_\"'!$.]{0,4}(?:\}|\Z)", re.I)
_BOLD_BEFORE = re.compile(r"(?:\A|[^\w*])(?:\*\*|__)[(\[]?\Z")
_ALONE_BEFORE = re.compile(r"(?:\n|[.!?] )[ \t*_`\"'$(\[#>]{0,6}\Z")
_ALONE_AFTER = re.compile(r"[ \t*_`\"'$)\]]{0,6}(?:\Z|\n|[.!](?:\W|\Z))")
_OR = re.compile(
    r"(?: [a-z]{1,20})?\W{0,6}"
    r"(?:(?:or|to|maybe|perhaps|possibly|或者?|到|至)(?: (?:maybe|perhaps|possibly|even))?"
    r"|(?:(?:but|or|though) )?(?:it |there )?(?:could|might|may)(?: also)? be)\W{0,6}"
    r"|[}*]{0,2} ?[/~] ?[{*]{0,2}|[-–]",
    re.I,
)
_AND = re.compile(r"[)\]}*]{0,2}(?:, ?|,? and | & )[(\[{*]{0,2}", re.I)
_PHRASE_ENDS = re.compile(r"[)\]}*]{0,2}\s*+(?:[.,]|\Z|and\b)", re.I)
_ROLES = {
    "refusal": Role.DENIED,
    "detail": Role.DETAIL,
    "usual": Role.USUAL,
    "seen": Role.SEEN,
    "pointed": Role.SEEN,
    "concluded": Role.CONCLUDED,
}


def judge(text: str, mentions: Sequence[Mention]) -> None:
    """Fill in each mention. A role or mark that its reader has already set is kept."""
    clause = _Clause()
    previous: Mention | None = None
    for index, mention in enumerate(mentions):
        start = previous.end if previous else 0
        for cue in _CUE.finditer(text, clause.position, mention.start):
            clause.follow(_kind(cue))
        before = text[max(start, mention.start - _NEAR) : mention.start]
        if previous is None and mention.start < _NEAR:
            before = "\n" + before
        usual = _USUAL_AFTER.match(text, mention.end)
        mention.role = _role(text, mention, before, min(clause.role, Role.USUAL) if usual else clause.role)
        _set_mark(text, mention, before)
        mention.asserted = bool(_ASSERTED.search(before))
        mention.attempt, mention.hedge = clause.attempt, index
        if previous and _is_alternative(text, previous, mention):
            mention.hedge = previous.hedge
            mention.role = previous.role if previous.role < Role.PLAIN else max(mention.role, Role.PLAIN)
        # "4 is typical" and "4 normal legs" say nothing of the values that follow.
        spent = usual or _OWN_ADJECTIVE.match(text, mention.end)
        clause.position, clause.has_value = spent.end() if spent else mention.end, True
        previous = mention


def contrast_follows(text: str, position: int) -> bool:
    return any(_kind(cue) == "contrast" for cue in _CUE.finditer(text, position))


@dataclass(slots=True)
class _Clause:
    position: int = 0
    role: Role = Role.PLAIN
    attempt: int = 0
    has_value: bool = False

    def follow(self, cue: str) -> None:
        if cue == "comma":
            # "Normally, dogs have 4" runs on past its comma; "Dogs normally have 4, ..." doesn't.
            if self.role == Role.DENIED or (self.role == Role.USUAL and self.has_value):
                self.role = Role.PLAIN
        elif cue not in _ROLES:
            self.role, self.has_value = Role.PLAIN, False
            self.attempt += cue == "correction"
        elif cue == "detail":
            self.role = Role.DETAIL if self.has_value and self.role > Role.DENIED else self.role
        elif self.role == Role.USUAL and not self.has_value and cue in ("pointed", "concluded"):
            pass  # "Normally this animal has 4" is still about what is usual.
        elif self.role > Role.DENIED:
            self.role, self.has_value = _ROLES[cue], False


def _kind(cue: re.Match[str]) -> str:
    return (cue.lastgroup or "").partition("_")[0]


def _is_alternative(text: str, previous: Mention, mention: Mention) -> bool:
    if _OR.fullmatch(text, previous.end, mention.start):
        return True
    listed = previous.role >= Role.PLAIN and _AND.fullmatch(text, previous.end, mention.start)
    return bool(listed and _PHRASE_ENDS.match(text, mention.end))


def _role(text: str, mention: Mention, before: str, of_clause: Role) -> Role:
    if _DENIAL.search(before) or _DENIED_AFTER.match(text, mention.end):
        return Role.DENIED
    if mention.role != Role.PLAIN:
        return min(mention.role, of_clause)
    if of_clause in (Role.DENIED, Role.USUAL):
        return of_clause
    return Role.TOTAL if _TOTAL.search(before) or _TOTAL_AFTER.match(text, mention.end) else of_clause


def _set_mark(text: str, mention: Mention, before: str) -> None:
    announced = _ANNOUNCED.search(before)
    if announced or _ANNOUNCED_AFTER.match(text, mention.end):
        mention.mark = Mark.FINAL if announced and announced["final"] else Mark.STATED
        mention.role = Role.SEEN if mention.role in (Role.PLAIN, Role.DETAIL) else mention.role
    elif _BRACE_BEFORE.search(before) and _BRACE_AFTER.match(text, mention.end):
        mention.mark = Mark.STATED
    elif _ALONE_BEFORE.search(before) and _ALONE_AFTER.match(text, mention.end):
        mention.mark = Mark.ALONE
    elif _BOLD_BEFORE.search(before):
        mention.mark = Mark.BOLD
