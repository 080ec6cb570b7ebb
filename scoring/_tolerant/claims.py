"""What a text claims of each feature, once "but" and "except" have had their say."""

import re
from collections.abc import Iterator

from scoring._tolerant.clauses import SAME, Claim, Stance, clause_claims, stance_of
from scoring._tolerant.features import values_in

_SENTENCE = re.compile(r"[^.!?;\n]++[.!?;\n]?")
_CLAUSE_BREAK = re.compile(
    r"\b(but|while|whilst|whereas|however|although|though|yet|because(?: of)?|since|so|therefore"
    r"|except(?: for)?|apart from|other than|aside from|besides)\b"
)
_EXCEPTIONS = ("except", "apart", "other", "aside")
_EVERYTHING = re.compile(r"\b(?:all|every(?:thing)?)(?: \w++){0,2} \Z")
_FIRST_IMPRESSION = re.compile(
    r"\b(?:at first|initially|first thought" r"|(?:might|could|may) (?:be|seem|think))\b"
)
_ALIKE = re.compile(rf"\A(?:(?!not\b|n't|\bdiffer).)*?\b(?:{SAME})\b")
_ONLY_DENIES = re.compile(r" not (?:in |the |its )*+\w++(?: (?:or|and) \w++)?\W*+")
_SHORTHANDS = (
    (re.compile(r"\? {0,2}(?=(?:yes|no)\b)"), ": "),
    (re.compile(r"\[ \]|☐"), "not"),
    (re.compile(r"\[x\]"), ""),
    # "The colour matches; the size doesn't" leaves out what the size doesn't do.
    (
        re.compile(
            rf"\b(?:{SAME})\b(?:(?!not|n't)[^.!?\n]){{1,80}} (?:is|are|does|do)(?: not|n't)(?=[.!\n]" rf"|\Z)"
        ),
        r"\g<0> the same",
    ),
)


def claims_in(text: str) -> Iterator[Claim]:
    """The claims of lower-case `text`, in order."""
    for shorthand, spelled_out in _SHORTHANDS:
        text = shorthand.sub(spelled_out, text)
    for sentence in _SENTENCE.findall(text):
        if sentence.endswith("?") and len(sentence.split()) > 3:
            continue
        parts = _CLAUSE_BREAK.split(sentence)
        clauses = parts[::2]
        claims = [list(clause_claims(clause)) for clause in clauses]
        for at, link in enumerate(parts[1::2]):
            claims[at : at + 2] = _linked(link, clauses[at], clauses[at + 1], claims[at], claims[at + 1])
        for found in claims:
            yield from (claim._replace(hedged=True) for claim in found) if sentence.endswith("?") else found


def _linked(
    link: str, left: str, right: str, before: list[Claim], after: list[Claim]
) -> tuple[list[Claim], list[Claim]]:
    """Revise the claims on either side of a linking word."""
    excepts = link.startswith(_EXCEPTIONS)
    uniform = len(before) == 1 and before[0].stance == "same" and not after
    if uniform and (excepts or before[0].category in values_in(right)):
        return _as("differs", before), after  # "All have the same colour except one."
    if (excepts or link == "but") and not before and _EVERYTHING.search(left) and stance_of(left) == "named":
        same = any(claim.stance == "same" for claim in after)
        return before, _as("differs" if same else "same", after)  # "All but the size is the same."
    if excepts and stance_of(left) == "differs":
        return before, _as("same", after)
    if link == "but" and _ALIKE.search(left) and _ONLY_DENIES.fullmatch(right):
        return before, _as("differs", after)  # "Alike in size but not in colour."
    settled = any(claim.stance in ("differs", "named") and not claim.hedged for claim in after)
    if link in ("but", "however") and settled and _FIRST_IMPRESSION.search(left):
        return _as("aside", before), after
    return before, after


def _as(stance: Stance, claims: list[Claim]) -> list[Claim]:
    return [claim._replace(stance=stance) for claim in claims]
