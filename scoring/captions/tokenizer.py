"""Split a caption into lower-cased Penn Treebank tokens, without punctuation."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from scoring.answers import check_text
from scoring.captions.alphabet import shape
from scoring.captions.lexicon import CLOSING_ABBREVIATIONS, FUSED_WORDS, NUMBER_LABELS, TITLES
from scoring.captions.rules import Rule, rules_starting_with
from scoring.errors import ScoringError

# pycocoevalcap means to remove brackets too, but it looks for "-LRB-" in text that is already lower-cased.
_PUNCTUATION = frozenset(["", "'", "''", "`", "``", ".", "?", "!", ",", ":", ";", "-", "--", "..."])
_LINE_BREAK = re.compile("[\n\r\v\f\x85\u2028\u2029]")

# Most of a caption is words that no rule does anything to, with a quote, a comma or a full stop beside them.
_PLAIN_WORD = r'[A-Za-z]++(?:-[A-Za-z]++)*+(?:,"|"?,?)[ \n]++'
_ABBREVIATION = rf"(?:{TITLES}|{CLOSING_ABBREVIATIONS}|{NUMBER_LABELS})\."
_PLAIN_LAST_WORD = rf'(?=[A-Za-z]{{2,}}+"?\.)(?!{_ABBREVIATION})[A-Za-z]++"?\."?[ \n]++(?!\.)'
_PLAIN_RUN = re.compile(f'(?:"?(?!{FUSED_WORDS})(?:{_PLAIN_WORD}|{_PLAIN_LAST_WORD}))++')

# How much of the captions that follow is looked at: enough for a blank one or two, then a word or a tag.
_CAPTIONS_AHEAD = 3
_CHARACTERS_AHEAD = 64


def tokenize(text: str) -> list[str]:
    """The tokens that pycocoevalcap's PTBTokenizer leaves of a caption. A line break counts as a space.

    A token with a space inside, such as the fraction `1 1/2`, has a no-break space there.
    """
    return _tokenize(_one_line(text, "caption"), "\n")


def tokenize_each(captions: Iterable[str], name: str) -> Iterator[list[str]]:
    """Tokenize a run's captions, which `name` names in an error.

    pycocoevalcap gives Java one file with a caption on each line, so the start of a caption can decide
    the end of the one before it: "Plan B." keeps its full stop, unless "The" comes next.
    """
    if isinstance(captions, str | Mapping) or not isinstance(captions, Iterable):
        raise ScoringError(f"The {name}s must be a list of texts, not {type(captions).__name__}.")
    lines = (_one_line(text, f"{name} of pair {number}") for number, text in enumerate(captions, start=1))
    window = deque(islice(lines, _CAPTIONS_AHEAD))
    while window:
        line = window.popleft()
        window.extend(islice(lines, 1))
        yield _tokenize(line, "".join([f"\n{later[:_CHARACTERS_AHEAD]}" for later in window]))


def _one_line(text: str, name: str) -> str:
    return _LINE_BREAK.sub(" ", check_text(text, name))


def _tokenize(line: str, sequel: str) -> list[str]:
    outline = shape(line) + shape(sequel)
    tokens: list[str] = []
    futile_until: dict[Rule, int] = {}
    place = 0
    while place < len(line):
        if plain := _PLAIN_RUN.match(outline, place, len(line) + 1):
            tokens += plain[0].lower().replace('"', "").replace(",", "").replace(".", "").split()
            place = plain.end()
        elif found := _furthest_rule(outline, place, futile_until):
            rule, end = found
            token = rule.spell(line[place:end]).lower()
            if token not in _PUNCTUATION:
                tokens.append(token)
            place = end
        else:
            place += 1
    if tokens:
        tokens[-1] = tokens[-1].rstrip()  # An address takes in any wide spaces after it.
    return tokens


def _furthest_rule(outline: str, place: int, futile_until: dict[Rule, int]) -> tuple[Rule, int] | None:
    """The winning rule at this place, and where its token ends."""
    winner, reach = None, place
    for rule in rules_starting_with(outline[place]):
        if rule.futile and futile_until.get(rule, 0) > place:
            continue
        if match := rule.pattern.match(outline, place):
            if match.end() > reach:
                winner, reach = (rule, match.end(1)), match.end()
        elif rule.futile and (stretch := rule.futile.match(outline, place)):
            futile_until[rule] = stretch.end()
    return winner
