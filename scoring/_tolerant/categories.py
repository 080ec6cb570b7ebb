"""Read the set of features in which an answer says that the odd object differs."""

import re

from scoring._tolerant.claims import claims_in
from scoring._tolerant.clauses import Claim
from scoring._tolerant.features import category_of, contrasted_values, features_in
from scoring._tolerant.found import Found, ambiguous, remember_short_answers, unreadable
from scoring._tolerant.framing import CORRECTION, INTERJECTED_NO, REFUSAL, nothing_found, prose

_KEYS = ("categories", "category", "features", "feature", "differences", "difference", "attributes", "result")
_ANNOUNCEMENT = re.compile(
    r"\b(?:answer|conclusion|in summary)\b[\"'*]{0,2}(?: is\b| would be\b|:|,)[\s:*]*+|\\?boxed(?=\{)"
    r"|\b(?:go with|i choose|i pick)\b|答案[是为:]"
)
_PARAGRAPH_END = re.compile(r"\n(?![ \t]*+[-*•] )|\.\s")
_LIST_NUMBER = re.compile(r"^[ \t]*+\d{1,2}[.)] ", re.M)
_BRACED = re.compile(r"\{([^{}:]++)\}")
_ADDS = re.compile(r"\b(?:also|too|as well)\b")
_RETRACTION = re.compile(rf"{CORRECTION.pattern}|{INTERJECTED_NO}")
_ITEM_BREAK = re.compile(r"[,;/&+]|\band\b")
_WRAPPING = " \t\n.!*_`\"'[](){}-•"
_FILLER = re.compile(
    r"\w+ly|yes|no|sure|ok|okay|well|hmm+|both|too|also|maybe|perhaps|etc|thanks|so|here|none"
)
_ALL = re.compile(
    r"\W*+(?:(?:the )?(?:final )?answer(?: is|:)\W++"
    r"|(?:it|the (?:odd )?(?:object|one)) (?:differs|is different) )?"
    r"(?:in )?all (?:of (?:them|these|the above)|(?:of )?(?:the )?(?P<count>three|3|seven|7)"
    r"(?: of them| features| categories| attributes)?)\W*+"
)
_COUNTS = {"three": 3, "3": 3, "seven": 7, "7": 7}
_NO_DIFFERENCE = re.compile(
    r"\A\W*+(?:none|nothing)\W*+\Z|\bno (?:\w++ )?(?:differences?|odd)\b"
    r"|\ball (?:\w++ ){0,3}(?:the same|identical)\W*+\Z"
)


@remember_short_answers
def read_categories(answer: str, categories: tuple[str, ...]) -> Found[frozenset[str]]:
    """A feature outside the task's `categories` counts, as a wrong one, only where it is named outright."""
    text = _LIST_NUMBER.sub("- ", prose(answer, _KEYS).lower())
    if listed := _plain_list(text):
        return Found(listed)
    if (every := _ALL.fullmatch(text)) and _COUNTS.get(every["count"], len(categories)) == len(categories):
        return Found(frozenset(categories), note="The answer names all of the task's categories at once.")
    *earlier, latest = _RETRACTION.split(text)
    claims = _stated_claims(latest)
    if earlier and (_ADDS.search(latest) or not _asserted(claims)):
        denied = {claim.category for claim in claims if claim.stance == "same"}
        before = next(filter(_asserted, map(_stated_claims, reversed(earlier))), [])
        claims += [claim for claim in before if claim.category not in denied]
    named = _asserted(claims)
    denied = {claim.category for claim in claims if claim.stance == "same"} - named
    sure = {claim.category for claim in claims if not claim.hedged and claim.stance in ("differs", "named")}
    if len(named) > 1 and named - sure:
        return ambiguous(sorted(named))
    if not REFUSAL.search(text) and (not named or all(feature.compares for feature in features_in(latest))):
        named |= contrasted_values(latest).intersection(categories) - denied
    if named:
        note = f"The answer rules out {' and '.join(sorted(denied))}." if denied else ""
        return Found(frozenset(named), note=note)
    if denied:
        return unreadable(f"The answer only rules out {' and '.join(sorted(denied))}.")
    if _NO_DIFFERENCE.search(text) and not REFUSAL.search(text):
        return Found(frozenset(), note="The answer says that nothing differs.")
    return unreadable(nothing_found(answer, text, "category").note)


def _asserted(claims: list[Claim]) -> set[str]:
    def having(stance: str) -> set[str]:
        return {claim.category for claim in claims if claim.stance == stance}

    # A heading ("Size: all are the same size") names a feature that the sentence then rules out.
    return having("differs") | (having("named") - having("same"))


def _stated_claims(text: str) -> list[Claim]:
    """The claims of the part that is set off as the answer, or of all the text where none is."""
    *introduced, rest = _ANNOUNCEMENT.split(text)
    parts = [_PARAGRAPH_END.split(rest, maxsplit=1)[0]] if introduced else []
    parts.append(" or ".join(_BRACED.findall(text)) if "} or {" in text else ", ".join(_BRACED.findall(text)))
    sentences = [sentence for sentence in _PARAGRAPH_END.split(text) if sentence.strip()]
    # A bare list before or after an explanation is the answer; the explanation may name more in passing.
    lists = [bool(_plain_list(sentence)) for sentence in sentences]
    if sum(lists) == 1 and (lists[-1] or (lists[0] and not _ADDS.search(text))):
        parts.append(sentences[lists.index(True)])
    for part in parts:
        claims = list(claims_in(part))
        if _asserted(claims):
            return claims
    return list(claims_in(text))


def _plain_list(text: str) -> frozenset[str]:
    """Single words between commas. A word that is no category stays, so that listing more gains nothing."""
    names: set[str] = set()
    known = False
    for item in _ITEM_BREAK.split(text):
        word = item.strip(_WRAPPING)
        if not word:
            continue
        if (
            not word.isalpha()
            or not word.isascii()
            or _FILLER.fullmatch(word)
            or _RETRACTION.search(f".{word}")
        ):
            return frozenset()
        category = category_of(word)
        known |= category is not None
        names.add(category or word)
    return frozenset(names if known else ())
