"""Read a yes or a no."""

import re

from scoring._tolerant.cues import Mark, Mention
from scoring._tolerant.found import Found, ambiguous
from scoring._tolerant.framing import REFUSAL
from scoring._tolerant.mentions import choose

# "No" before a noun ("no difference") is no answer, and "true" or "correct" counts only on its own.
_ENDS_PHRASE = (
    r"(?=[ \t]*+(?:[^\w\s'-]|_|\n|\Z|-\s)|'(?!\w)"
    r"| (?:they|it|the|these|this|that|there|i|or|because|since|is|if|otherwise|explanation|reason:)\b)"
)
_OPENS_PHRASE = r"(?:\A|(?<=[\n{*:\"(\[])|(?<=[:.] )|(?<= is ))"
_ABOUT_THE_REQUEST = (
    r"(?!,? i (?:can help|(?:can't|cannot|don't) (?:help" r"|see (?:the|an|any) (?:image|picture))))"
)
_WORD = re.compile(
    rf"(?<![a-z])(?:(?P<yes>yes|yeah|yep|yup)(?![a-z])|(?:no|nope|nah){_ENDS_PHRASE}){_ABOUT_THE_REQUEST}"
    rf"|{_OPENS_PHRASE}(?:(?P<true>true|correct|affirmative|absolutely|definitely|i think so|y|是的?|对)"
    r"|false|incorrect|negative|no way|i don't think so|n|否|不是|not (?:really|quite|at all)"
    r"|(?:absolutely|definitely|certainly|of course|probably) not)(?=[.,!*}\")\]\n]|\Z)",
    re.I,
)
_LEADS = re.compile(r"(?:\A\W{0,6}|\b(?:so|therefore|thus),? )\Z", re.I)
_NEAR = 16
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
            mark=Mark.BOLD if _leads(text, word) else Mark.NONE,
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


def _leads(text: str, word: re.Match[str]) -> bool:
    """Whether the word opens the answer or concludes it, with no condition attached."""
    placed = _LEADS.search(text, max(0, word.start() - _NEAR), word.start())
    return bool(placed) and not text.startswith(" if ", word.end())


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
