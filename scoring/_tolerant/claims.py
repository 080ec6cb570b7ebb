"""What a text claims of each feature that it names: that it differs, that it doesn't, or neither."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from scoring._tolerant.features import Feature, features_in
from scoring._tolerant.framing import REFUSAL

Stance = Literal["differs", "same", "named", "aside"]


class Claim(NamedTuple):
    category: str
    stance: Stance
    hedged: bool


_SENTENCE = re.compile(r"[^.!?;\n]++[.!?;\n]?")
_CLAUSE_BREAK = re.compile(
    r"\b(but|while|whilst|whereas|however|although|though|yet|because|since|so|therefore"
    r"|except(?: for)?|apart from|other than|aside from|besides)\b"
)
_EXCEPTIONS = ("except", "apart", "other", "aside")
_SAME = (
    r"same|identical|similar(?:ly)?|equal(?:ly)?|uniform|consistent|constant|unchanged|alike|match(?:es|ing)?"
    r"|shares?|shared|common|negligible|irrelevant|normal|相同|一样"
)
_DIFFERS = (
    r"differ(?:s|ed|ing|ent|ently|ences?)?|distinct(?:ive)?|unique|var(?:y|ies|iations?)|stands? out|unusual"
    r"|changes?|changed|deviates?|distinguish\w*+|不同"
)
_NOT = (
    r"not(?! only| just)|no|neither|nor|never|nothing|none|without|rather than|instead of"
    r"|as opposed to|excluding"
)
_CUE = re.compile(
    rf"(?<![a-z])(?:(?P<same>{_SAME})|(?P<differs>{_DIFFERS})|(?P<no>{_NOT}))(?![a-z])|(?P<nt>n't)"
)
_LIST_GAP = re.compile(
    r"(?:[\s,/&+*_`\"'\[\]()]|\b(?:and|or|nor|the|its|their|in|by|also|both|as well as|plus|maybe|perhaps"
    r"|possibly|probably)\b|[和与或])*+"
)
_HEDGE = re.compile(r"\b(?:or|maybe|perhaps|possibly)\b|或")
_DOUBT = re.compile(r"\b(?:maybe|perhaps|possibly|(?:might|may|could)(?: also)? (?:be|differ))\b")
_JOINT = re.compile(r",|\band\b")
_PREDICATE = re.compile(
    r"[\s*_`\"']*+(?:(?P<label>[:=(|—–]|- )|(?:of (?:\w++ ){1,4}?)?(?:(?:all|both|also|clearly) )?"
    r"(?P<verb>(?:is|are|was|were|does|do|did|remains?|stays?|looks?|appears?|seems?|being)(?![a-mo-z]))"
    rf"|(?:{_SAME}|{_DIFFERS})(?![a-z]))"
)
_PREDICATE_END = re.compile(r"[,)]|\b(?:and|rather than|instead of)\b")
_TICK = re.compile(
    r"[\s*_`\"']*+(?:[:=(|—–-][\s*_`\"']*+)?(?:(?P<yes>(?:yes|true|1)\b|[✓✔✅])|(?:false|0|n/a)\b|[✗✘❌])"
)
_SINGULAR = re.compile(r"\s*+(?:is|was|does|remains|stays|looks|appears|seems|differs|matches)")
_ASIDE = re.compile(
    r"\b(?:among|out of|between|options?|choices|candidates|whether|consider(?:ing)?|check(?:ing)?"
    r"|compar(?:e|ing)"
    r"|examin(?:e|ing)|analy[sz](?:e|ing)|look(?:ing)? at|choose from|such as|regardless of|despite"
    r"|given|e\.g)\b"
    r"(?: (?:the|their|its|given|possible|three|seven|features?|attributes?|categories|are|of))*+\W*+\Z"
    r"|\A\W*+of (?:the )?(?:\w++ )?(?:features )?\W*+\Z"
)
_OF_OTHERS = re.compile(r"\b(?:others?|rest|distractors|remaining|surrounding)\b")
_ALL = re.compile(r"\b(?:all|every(?:thing)?)\b")
_NEAR = 120


def claims_in(text: str) -> Iterator[Claim]:
    """The claims of lower-case `text`, in order."""
    for sentence in _SENTENCE.findall(text):
        parts = _CLAUSE_BREAK.split(sentence)
        asks = sentence.endswith("?") and len(sentence.split()) > 3
        clauses = [list(_clause_claims(clause)) for clause in parts[::2]]
        for index, link in enumerate(parts[1::2]):
            if link.startswith(_EXCEPTIONS):
                _apply_exception(parts[2 * index], clauses[index], clauses[index + 1])
        for clause in clauses:
            yield from (claim._replace(stance="aside") if asks else claim for claim in clause)


def _apply_exception(rule: str, ruled: list[Claim], excepted: list[Claim]) -> None:
    stance = _stance(rule)
    if not excepted and stance == "same":
        # "All have the same colour except one."
        ruled[:] = [claim._replace(stance="differs") for claim in ruled[-1:]] if len(ruled) == 1 else ruled
    elif stance == "differs" or (stance == "named" and not ruled and _ALL.search(rule)):
        excepted[:] = [claim._replace(stance="same") for claim in excepted]


def _clause_claims(clause: str) -> Iterator[Claim]:
    runs = _lists(clause)
    refusal = REFUSAL.search(clause) if runs else None
    position = 0
    for index, run in enumerate(runs):
        lead = _JOINT.split(clause[max(position, run[0].start - _NEAR) : run[0].start])[-1]
        limit = runs[index + 1][0].start if index + 1 < len(runs) else len(clause)
        before = _stance(lead)
        after, position = _predicate(clause, run[-1].end, limit)
        gaps = [clause[left.end : right.start] for left, right in pairwise(run)]
        stances = _spread(before, after, gaps, lead, bool(_SINGULAR.match(clause, run[-1].end)))
        aside = _ASIDE.search(lead) or (refusal and refusal.start() < run[0].start and "," not in lead)
        hedged = _DOUBT.search(lead) or any(
            _HEDGE.search(gap) and run[at].category != run[at + 1].category for at, gap in enumerate(gaps)
        )
        for feature, stance in zip(run, stances, strict=True):
            if aside and after != "same":
                stance = "aside"
            elif stance == "named" and feature.compares:
                stance = "differs"
            yield Claim(feature.category, stance, bool(hedged))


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


def _stance(words: str) -> Stance:
    """By the last word for sameness or difference, and a negation before or after it."""
    stance: Stance = "named"
    denied = False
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
            stance = _stance(clause[start : cue.end()])
            return "named" if stance == "aside" else stance, cue.end()
    if (last or stop) and _stance(clause[start : min(end, opening.end() + len(" clearly not"))]) == "same":
        return "same", end
    return "named", start


def _spread(before: Stance, after: Stance, gaps: list[str], lead: str, singular: bool) -> list[Stance]:
    """Share out over a list what is said before it and after it."""
    size = len(gaps) + 1
    commas = [index + 1 for index, gap in enumerate(gaps) if "," in gap]
    joints = commas or [index + 1 for index, gap in enumerate(gaps) if "and" in gap]
    if after == "named":
        bare_not = before == "same" and lead.split()[-1:] in (["not"], ["the"]) and "not" in lead.split()[-2:]
        if bare_not and len(commas) == len(gaps) == 1 and "or" not in gaps[0]:
            return ["same", "named"]
        return [before] * size
    if joints and (before != "named" or (singular and commas and "and" not in gaps[-1])):
        cut = joints[-1] if singular else joints[0]
        return [before] * cut + [after] * (size - cut)
    return ["same" if before == "same" else after] * size
