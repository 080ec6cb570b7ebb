import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.captions import tokenize, tokenizer
from scoring.errors import ScoringError
from tests.scoring.captions.cases import CASES
from tests.scoring.captions.generated import jumbles

LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"


def written(tokens):
    return " ".join(tokens).replace("\xa0", "␣")


@pytest.mark.parametrize(("text", "tokens"), CASES.items())
def test_cases(text, tokens):
    assert written(tokenize(text)) == tokens


@pytest.mark.parametrize("line_break", LINE_BREAKS)
def test_a_line_break_is_a_space(line_break):
    assert written(tokenize(f"add{line_break}1{line_break}1/2")) == "add 1␣1/2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "NoneType"), (b"x", "bytes"), ("x" * 100_001, "100,000")],
    ids=["none", "bytes", "long"],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(ScoringError, match=cause):
        tokenize(text)


@given(
    st.text(st.characters() | st.characters(categories=["Cs"]) | st.sampled_from("aA1 .,'\"-@<>&;/\n\xad"))
)
def test_any_text_gives_clean_tokens(text):
    for token in tokenize(text):
        assert token
        assert not set(token) & set(f" {LINE_BREAKS}")


@given(
    st.lists(st.sampled_from(["ab", "X", "The", "Mr", "no", "cannot", "5", *' \t".,-', ". ", ", "])).map(
        "".join
    )
)
def test_the_shortcut_for_plain_words_changes_nothing(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokenizer, "_PLAIN_RUN", re.compile("(?!)"))
        by_the_rules = tokenize(text)
    assert tokenize(text) == by_the_rules


@pytest.mark.parametrize(
    ("unit", "tokens"),
    [("a,", 1), ("%", 1), ("<!a", 2), ("www.1,", 2), ("1a.1a.", 3), ("你，", 2), ("a ", 1)],
)
def test_the_longest_answer_of_near_misses_is_tokenized(unit, tokens):
    """Each unit starts a rule that scans to the end before it fails."""
    times = 100_000 // len(unit)
    assert len(tokenize(unit * times)) == tokens * times


def differences(captions, java_tokenize):
    """Each caption is followed by a neutral line, as `tokenize` assumes."""
    captions = [re.sub(f"[{LINE_BREAKS}]", " ", caption) for caption in captions]
    theirs = java_tokenize([line for caption in captions for line in (caption, "x")])[::2]
    pairs = zip(captions, theirs, strict=True)
    return [(caption, tokens) for caption, tokens in pairs if " ".join(tokenize(caption)) != tokens]


@pytest.mark.parity
def test_cases_and_jumbles_equal_java(java_tokenize):
    assert differences([*CASES, *jumbles(10_000, seed=1)], java_tokenize) == []


@pytest.mark.parity
def test_every_character_is_of_the_kind_that_java_takes_it_for(java_tokenize):
    codes = [*range(0x3500), *range(0x4D00, 0x4E10), *range(0x9F00, 0xAC10), *range(0xD700, 0xD800)]
    characters = [chr(code) for code in [*codes, *range(0xF8F0, 0x10100)] if chr(code) != "Σ"]
    assert differences([f"{c} q{c}q 1{c}1 1.{c} z" for c in characters], java_tokenize) == []


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


@pytest.mark.parity
def test_real_strings_equal_java(shared_data, java_tokenize):
    records = [json.loads(path.read_bytes()) for path in shared_data.rglob("*.json")]
    for path in shared_data.rglob("*.jsonl"):
        records += map(json.loads, path.read_bytes().splitlines())
    strings = sorted(set(strings_in(records)))
    assert len(strings) > 10_000
    assert len(differences(strings, java_tokenize)) <= len(strings) / 1000
