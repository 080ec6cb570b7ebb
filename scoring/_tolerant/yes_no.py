"""Read a yes or a no."""

import re

from scoring._tolerant.cues import Mark, Mention
from scoring._tolerant.found import Found, ambiguous
from scoring._tolerant.framing import REFUSAL
from scoring._tolerant.mentions import choose

# "No" before a noun ("no difference") is no answer, and "true" or "correct" counts only on its own.
_ENDS_PHRASE = (
    r"(?=[ \t]*+(?:[^\w\s'-]|_|\n|\Z|-\s)| (?:they|it|the|these|this|that|there|i|or|because|since|is)\b)"
)
_OPENS_PHRASE = r"(?:\A|(?<=[\n{*:\"(\[])|(?<=[:.] )|(?<=answer is ))"
_WORD = re.compile(
    rf"(?<![a-z])(?:(?P<yes>yes|yeah|yep|yup)(?![a-z])|(?P<no>no|nope|nah){_ENDS_PHRASE})"
    rf"|{_OPENS_PHRASE}(?:(?P<true>true|correct|affirmative|是的?|对)"
    rf"|(?P<false>false|incorrect|negative|否|不是"
    r"|not (?:really|quite|at all)|(?:absolutely|definitely|certainly|of course|probably) not))"
    r"(?=[.,!*}\")\]\n]|\Z)",
    re.I,
)
_BOTH = re.compile(
    r"[{*\"']{0,2}\b(?:yes[}*\"']{0,2} ?(?:or|and|/) ?[{*\"']{0,2}no"
    r"|no[}*\"']{0,2} ?(?:or|/) ?[{*\"']{0,2}yes)\b[}*\"']{0,2}",
    re.I,
)
_ELLIPSIS = re.compile(r"\W*+(?:they|it) ?(?:are|is|do|does|'re|'s)(?P<denied> not|n't)?\W*+", re.I)
_RELATIONS = (
    (r"equal|same|identical", r"unequal|differ(?:s|ent|ence)?|longer|shorter|larger|smaller|bigger"),
    (r"parallel", r"converge|diverge|non-?parallel"),
    (r"aligned|collinear", r"misaligned|offset"),
)
_CLAIMS = [
    (
        re.compile(rf"\b(?:{holds})\b", re.I),
        re.compile(rf"(?P<denied>(?:\bnot?|n't) (?:\w++ ){{0,3}}?)?\b(?:(?P<fails>{fails})|{holds})\b", re.I),
    )
    for holds, fails in _RELATIONS
]
_QUESTION = re.compile(r"(?:\A|(?<=[.!?\n]))[^.!?\n]*+\?")


def read_yes_no(text: str, question: str) -> Found[str] | None:
    text, offers = _BOTH.subn(" ", text)
    mentions = [
        Mention(
            *word.span(),
            "yes" if word["yes"] or word["true"] else "no",
            mark=Mark.NONE if any(map(str.isalpha, text[: min(word.start(), 8)])) else Mark.BOLD,
        )
        for word in _WORD.finditer(text)
    ]
    if mentions:
        return choose(text, mentions)
    if REFUSAL.search(text):
        return None
    if short := _ELLIPSIS.fullmatch(text):
        return Found("no" if short["denied"] else "yes")
    return _from_claim(text, question) or (ambiguous(["yes", "no"]) if offers else None)


def _from_claim(text: str, question: str) -> Found[str] | None:
    """Answer "Are they equal?" from "They are not the same length". Without the question it can't be."""
    for asked, claim in _CLAIMS:
        if asked.search(question):
            claims = claim.finditer(_QUESTION.sub(" ", text))
            values = dict.fromkeys("yes" if bool(c["denied"]) == bool(c["fails"]) else "no" for c in claims)
            if len(values) > 1:
                return ambiguous(values)
            if values:
                return Found(next(iter(values)), note="The answer says so in the question's own terms.")
    return None
