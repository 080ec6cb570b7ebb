"""Split a caption into lower-cased Penn Treebank tokens, without punctuation."""

import re

from scoring.captions.alphabet import shape
from scoring.captions.lexicon import FUSED_WORDS
from scoring.captions.rules import Rule, rules_starting_with
from scoring.errors import ScoringError

# pycocoevalcap means to remove brackets too, but it looks for "-LRB-" in text that is already lower-cased.
_PUNCTUATION = frozenset(["", "'", "''", "`", "``", ".", "?", "!", ",", ":", ";", "-", "--", "..."])
_LINE_BREAK = re.compile("[\n\r\v\f\x85\u2028\u2029]")

# Most of a caption is words that no rule can do anything to, with a quote or a comma beside them.
_PLAIN_RUN = re.compile(rf'(?:"?(?!{FUSED_WORDS})[A-Za-z]++(?:-[A-Za-z]++)*+(?:,"|"?,?)[ \n]++)++')


def tokenize(text: str) -> list[str]:
    """The tokens that pycocoevalcap's PTBTokenizer leaves of a caption. A line break counts as a space.

    A token with a space inside, such as the fraction `1 1/2`, has a no-break space there.
    """
    if not isinstance(text, str):
        raise ScoringError(f"A caption must be text, not {type(text).__name__}.")
    line = _LINE_BREAK.sub(" ", text) + "\n"
    outline = shape(line)
    tokens: list[str] = []
    futile_until: dict[Rule, int] = {}
    place = 0
    while place < len(line):
        if plain := _PLAIN_RUN.match(outline, place):
            tokens += plain[0].lower().replace('"', "").replace(",", "").split()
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
