"""What one clause claims of each feature that it names: that it differs, that it doesn't, or neither."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from scoring._tolerant.features import VALUE_WORDS, Feature, features_in
from scoring._tolerant.framing import REFUSAL

Stance = Literal["differs", "same", "named", "aside"]


class Claim(NamedTuple):
    category: str
    stance: Stance
    hedged: bool


SAME = (
    r"same|identical|similar(?:ly)?|equal(?:ly)?|uniform|consistent|constant|unchanged|alike|match(?:es|ing)?"
    r"|shares?|shared|common|negligible|irrelevant|normal|like the (?:others|rest)|相同|一样"
)
_DIFFERS = (
    r"differ(?:s|ed|ing|ent|ently|ences?)?|distinct(?:ive)?|unique|var(?:y|ies|iations?)|stands? out|unusual"
    r"|changes?|changed|deviates?|distinguish\w*+|不同"
)
_NOT = (
    r"not(?! only| just)|no|neither|nor|never|nothing|none|without|rather than|instead of"
    r"|as opposed to|excluding|unlike(?= its)|regardless of|despite"
)
_CUE = re.compile(
    rf"(?<![a-z])(?:(?P<same>{SAME})|(?P<differs>{_DIFFERS})|(?P<no>{_NOT}))(?![a-z])|(?P<nt>n't)"
)
_LIST_GAP = re.compile(
    r"(?:[\s,/&+*_`\"'\[\]]|\b(?:and|or|nor|the|its|their|in|by|also|both|as well as|plus|maybe|perhaps"
    rf"|possibly|probably|vs|versus|{VALUE_WORDS})\b|[和与或])*+"
)
_HEDGE = re.compile(r"\b(?:or|vs|versus|maybe|perhaps|possibly)\b|或")
_DOUBT = re.compile(r"\b(?:maybe|perhaps|possibly|(?:might|may|could)(?: also)? (?:be|differ))\b")
_JOINT = re.compile(r",|\band\b")
_PREDICATE = re.compile(
    r"[\s*_`\"']*+(?:(?P<label>[:=(|—–]|- )|(?:of (?:\w++ ){1,4}?)?(?:(?:all|both|also|clearly) )?"
    r"(?P<verb>(?:is|are|was|were|does|do|did|remains?|stays?|looks?|appears?|seems?|being)(?![a-mo-z]))"
    rf"|(?:{SAME}|{_DIFFERS})(?![a-z]))"
)
_PREDICATE_END = re.compile(r"[,)]|\b(?:and|rather than|instead of)\b")
_TICK = re.compile(
    r"[\s*_`\"']*+(?:[:=(|—–-][\s*_`\"']*+)?(?:(?P<yes>(?:yes|true|1)\b|[✓✔✅])|(?:false|0|n/a)\b|[✗✘❌])"
)
_SINGULAR = re.compile(r"\s*+(?:is|was|does|remains|stays|looks|appears|seems|differs|matches)")
_ASIDE = re.compile(
    r"\b(?:among|out of|between|options?|choices|candidates|whether|choose from|such as|given|possible"
    r"|available|consider(?:ing)?|check(?:ing)?|(?:compar|examin|analy[sz])(?:e|ing)|look(?:ing)? at)\b"
    r"(?: (?:the|their|its|given|possible|three|seven|features?|attributes?|categories|are|of))*+\W*+\Z"
    r"|\A\W*+of (?:the )?(?:\w++ )?(?:features )?\W*+\Z"
)
_BARE_DENIAL = re.compile(r"\b(?:not|unlike|regardless of|despite|instead of|rather than)(?: the| its)? \Z")
_UNIFORM = re.compile(r"[\s*]*+(?:they(?: are|'re) )?(?:all|every|both)\b(?![^,]{0,40}\b(?:others?|one)\b)")
_OF_OTHERS = re.compile(r"\b(?:others?|rest|distractors|remaining|surrounding)\b")
_NEAR = 120


def clause_claims(clause: str) -> Iterator[Claim]:
    runs = _lists(clause)
    refusal = REFUSAL.search(clause) if runs else None
    position = 0
    for index, run in enumerate(runs):
        lead = _JOINT.split(clause[max(position, run[0].start - _NEAR) : run[0].start])[-1]
        limit = runs[index + 1][0].start if index + 1 < len(runs) else len(clause)
        aside = _ASIDE.search(lead) or (refusal and refusal.start() < run[0].start)
        after, position = _predicate(clause, run[-1].end, limit)
        gaps = [clause[left.end : right.start] for left, right in pairwise(run)]
        if aside and after != "same":
            # "Among colour and size, size differs" lists the options and then picks the last.
            picks = after == "differs" and not refusal and gaps and gaps[-1].strip() in (",", ", the")
            stances: list[Stance] = ["aside"] * len(run)
            stances[-1] = "differs" if picks else "aside"
        else:
            stances = _spread(lead, after, gaps, bool(_SINGULAR.match(clause, run[-1].end)))
        hedged = _DOUBT.search(lead) or any(
            _HEDGE.search(gap) and run[at].category != run[at + 1].category for at, gap in enumerate(gaps)
        )
        for feature, stance in zip(run, stances, strict=True):
            implied = stance == "named" and feature.compares
            yield Claim(feature.category, "differs" if implied else stance, bool(hedged))


def _lists(clause: str) -> list[list[Feature]]:
    """Features that only commas and conjunctions separate, and so share what is said of them."""
    runs: list[list[Feature]] = []
    for feature in features_in(clause):
        last = runs[-1][-1] if runs else None
        joined = last is not None and _LIST_GAP.fullmatch(clause, last.end, feature.start)
        if last and joined and (last.compares or not feature.compares or "or" in joined[0]):
            runs[-1].append(feature)
        else:
            runs.append([feature])
    return runs


def stance_of(words: str) -> Stance:
    """By the last word for sameness or difference, and a negation before or after it."""
    stance: Stance = "named"
    denied = False
    words = words[-_NEAR:]
    for cue in _CUE.finditer(words):
        if cue["same"]:
            of_others = _OF_OTHERS.search(words, 0, cue.start())
            stance, denied = "differs" if denied else "aside" if of_others else "same", False
        elif cue["differs"]:
            stance, denied = "same" if denied else "differs", False
        else:
            denied = True
    return "same" if denied else stance


def _predicate(clause: str, start: int, limit: int) -> tuple[Stance, int]:
    """What the words after a list say of it, and where they end."""
    last = limit == len(clause)
    limit = min(limit, start + _NEAR)
    if tick := _TICK.match(clause, start, limit):
        return "differs" if tick["yes"] else "same", tick.end()
    opening = _PREDICATE.match(clause, start, limit)
    if not opening:
        return "named", start
    stop = _PREDICATE_END.search(clause, start, limit)
    end = stop.start() if stop else limit
    for cue in _CUE.finditer(clause, start, end):
        if cue["same"] or cue["differs"]:
            # In "same colour different size" and "the colour is red not the size", the cue looks ahead.
            looks_ahead = not last and not stop and _LIST_GAP.fullmatch(clause, cue.end(), limit)
            if looks_ahead and not opening["verb"]:
                return "named", start
            stance = stance_of(clause[start : cue.end()])
            return "named" if stance == "aside" else stance, cue.end()
    denial = _CUE.search(clause, start, min(end, opening.end() + len(" clearly not")))
    if denial and (last or stop or not _LIST_GAP.fullmatch(clause, denial.end(), limit)):
        return "same", denial.end()
    if opening["label"] and _UNIFORM.match(clause, opening.end()):
        return "same", start  # "Colour: all blue."
    return "named", start


def _spread(lead: str, after: Stance, gaps: list[str], singular: bool) -> list[Stance]:
    """Share out over a list what is said before it and after it."""
    before, size = stance_of(lead), len(gaps) + 1
    commas = [index + 1 for index, gap in enumerate(gaps) if "," in gap]
    joints = commas or [index + 1 for index, gap in enumerate(gaps) if "and" in gap]
    if after == "named":
        if _BARE_DENIAL.search(lead) and len(commas) == len(gaps) == 1 and "or" not in gaps[0]:
            return ["same", "named"]  # "Not size, colour."
        return [before] * size
    if joints and (before != "named" or (singular and commas and "and" not in gaps[-1])):
        cut = joints[-1] if singular else joints[0]
        return [before] * cut + [after] * (size - cut)
    return ["same" if before == "same" else after] * size
