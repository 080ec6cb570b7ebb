"""The kinds of Treebank token, as patterns over a text's shape (see `alphabet`).

At each place the rule that reaches furthest wins, counting the text that it requires after its token.
Of two that reach equally far, the earlier wins.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from scoring.captions import lexicon, spelling
from scoring.captions.alphabet import DIGIT, LETTER, MARK, SPACE, SYMBOL


@dataclass(frozen=True, eq=False)
class Rule:
    pattern: re.Pattern[str]
    """Group 1 is the token."""
    spell: Callable[[str], str]
    futile: re.Pattern[str] | None
    """Where `pattern` fails, it also fails anywhere inside this match. Not retrying keeps time linear."""


@dataclass(frozen=True)
class _Kind:
    first: str
    token: str
    spell: Callable[[str], str] = spelling.verbatim
    before: str = ""
    futile: str = ""


_SOFT = "\xad"
_BLANK = rf"[ \t\xa0{SPACE}\n]"
_DIGIT = f"[0-9{DIGIT}]"
_LETTER = f"[A-Za-z{LETTER}]"
_ALNUM = f"[A-Za-z0-9{LETTER}{DIGIT}]"
_ASCII = "[A-Za-z]"
_ASCII_ALNUM = "[A-Za-z0-9]"
_PAUSE = "[,;:、]"

_WORD_START = f"[A-Za-z{LETTER}{MARK}{_SOFT}&]"
_WORD_LETTER = f"(?:[A-Za-z{LETTER}{MARK}{_SOFT}]|&(?i:[aeiou](?:acute|grave|uml));)"
_WORD_PART = f"{_WORD_LETTER}(?:{_WORD_LETTER}|{_DIGIT})*+"
_WORD = f"{_WORD_PART}(?:[.!?]{_WORD_PART})*+"
_NAME_PART = f"(?:{_WORD_LETTER}|{_DIGIT})++"
_INITIALS = rf"{_ASCII}(?:\.{_ASCII})+"

_APOSTROPHE_START = "['’\x92&]"
_APOSTROPHE = "(?:['’\x92]|&(?i:apos);)"
_LOOSE_APOSTROPHE = "(?:['’\x92`‘‛\x91]|&(?i:apos);)"
_CLITIC = f"{_APOSTROPHE}(?i:[smd]|re|ve|ll)"
_NOT = f"[nN]{_LOOSE_APOSTROPHE}[tT]"
_QUOTE = "[`‘-‟\x91-\x94‹›«»]"

_JOINED_PART = f"(?:[dDoOlL]{_LOOSE_APOSTROPHE}{_ALNUM}(?={_ALNUM}))?{_ALNUM}++"
_JOINED = f"{_JOINED_PART}(?:[-_\u058a\u2010\u2011]{_JOINED_PART})*+"
_DOTTED_HEAD = f"[A-Za-z0-9.,{_SOFT}]*+"
_HYPHENATED = rf"{_ASCII_ALNUM}{_DOTTED_HEAD}(?:-(?:{_INITIALS}\.|[A-Za-z0-9{_SOFT}]++))+"
_SLASHED_PART = f"{_ASCII_ALNUM}++(?:-{_ASCII}++){{0,2}}"
_COMPANY = "[A-Z]++(?:(?:&(?i:amp);|[+&])[A-Z]++)+"

_TAG_NAME = "[A-Za-z][A-Za-z0-9_:.-]*+"
_ATTRIBUTE = rf"""{_TAG_NAME}(?: *+= *+(?:"[^"\n]*+"|'[^'\n]*+'))?"""
_TAG = f"<(?:{_TAG_NAME}(?: ++{_ATTRIBUTE})*+ *+/?|/{_TAG_NAME}) *+>"
_DECLARATION = "<[!?][A-Za-z-]"

_NO_LINK = r' \t\n"<>|()'
_LINK_END = f"[^{_NO_LINK}{{}}.!?,-]"
_PATH = f"/[^{_NO_LINK}]+{_LINK_END}"
_WWW_LABEL = f"[^{_NO_LINK}{{}}.!?,]"
# The range from the comma to the underscore rules out digits, capitals and slashes too.
_BARE_LABEL = f"[^{_NO_LINK}{{}}`'!$,-_]"
_WWW_HOST = rf"(?i:www)\.(?:{_WWW_LABEL}++\.)+{_ASCII}{{2,4}}"
_BARE_HOST = rf"(?:{_BARE_LABEL}++\.)+(?i:com|net|org|edu)"
_MAILBOX = rf"(?:<|&(?i:lt);)?{_ASCII_ALNUM}[^{_NO_LINK}{{}}\xa0]*"
_MAIL_LABEL = rf"[^{_NO_LINK}{{}}\xa0.]++"

_GAP = r"[- \xa0]"
_EYE = "[-^x=~<>']"

_KINDS = (
    _Kind("[cCfF]", r"(?i:c\+\+|[cf]#)"),
    _Kind("[cCgGlLwW]", f"(?={lexicon.FUSED_WORDS})...", before="(?i:not|[mnt][ae])"),
    _Kind("'", "'[tT]", before="(?i:is|was)"),
    # Markup.
    _Kind("<", _TAG, spelling.unbroken),
    _Kind("<", rf"{_DECLARATION}[^>\n]*+>", spelling.unbroken, futile=rf"{_DECLARATION}[^>\n]*+"),
    _Kind("&", "&(?i:md|mdash|ndash|nbsp);", spelling.dropped),
    _Kind("&", "&(?i:amp|lt|gt);", spelling.sign),
    _Kind("&", "&(?i:ht|tl|ur|lr|qc|ql|qr|odq|cdq|#[0-9]++);"),
    # Words, and words with an apostrophe.
    _Kind(_WORD_START, _WORD, spelling.word, before=_CLITIC),
    _Kind(f"[A-Za-z{_SOFT}]", f"[A-Za-z{_SOFT}]*[A-MO-Za-mo-z]{_SOFT}*", spelling.word, before=_NOT),
    _Kind(_WORD_START, _WORD, spelling.word),
    _Kind(_APOSTROPHE_START, f"{_APOSTROPHE}(?i:n{_APOSTROPHE}?|em|till?|cause|[2-9]0s)"),
    _Kind("[dDjJlLoOsS]", f"(?i:dunkin|somethin|ol|[djl]){_APOSTROPHE}"),
    _Kind("[A-HJ-XZn]", f".{_LOOSE_APOSTROPHE}{_LETTER}{{2,}}"),
    _Kind(_LETTER, f"{_LETTER}{{2,}}+(?<=[aeiouyAEIOUY]){_LOOSE_APOSTROPHE}[aeiouA-Z]{_LETTER}*"),
    _Kind("[cCeElLnNsS]", lexicon.ELIDED_WORDS),
    _Kind("[cCoO]", f"(?i:o{_LOOSE_APOSTROPHE}o|cap{_APOSTROPHE}n|c{_APOSTROPHE}est)"),
    _Kind("[yY]", f".{_APOSTROPHE}", before=_LETTER),
    # Addresses.
    _Kind("[hH]", f"(?i:https?)://[^{_NO_LINK}{{}}]+{_LINK_END}"),
    _Kind("[wW]", f"{_WWW_HOST}{_PATH}|{_WWW_HOST}", futile=rf"(?i:www)(?:\.{_WWW_LABEL}++)*+"),
    _Kind(_BARE_LABEL, f"{_BARE_HOST}(?:{_PATH})?", futile=rf"(?:{_BARE_LABEL}++\.?)*+"),
    _Kind("[A-Za-z0-9<&]", rf"{_MAILBOX}@{_MAIL_LABEL}(?:\.{_MAIL_LABEL})*+>?", futile=_MAILBOX),
    _Kind("@", "@[A-Za-z_][A-Za-z0-9_]*"),
    _Kind("#", f"#{_WORD_LETTER}+"),
    _Kind(_APOSTROPHE_START, _CLITIC, spelling.quotes, before="[^A-Za-z]"),
    _Kind("[nN]", _NOT, spelling.quotes, before="[^A-Za-z]"),
    # Numbers.
    _Kind(_DIGIT, f"{_DIGIT}{{1,2}}[-/]{_DIGIT}{{1,2}}[-/]{_DIGIT}{{2,4}}"),
    _Kind(
        f"[-+.:,0-9{DIGIT}{_SOFT}\u066b\u066c]",
        f"[-+]?(?:{_DIGIT}*+(?:[.:,{_SOFT}\u066b\u066c]{_DIGIT}++)++|{_DIGIT}++)",
        spelling.word,
    ),
    _Kind("[⁺⁻₊₋⁰¹²³⁴-⁹₀-₉]", "[⁺⁻₊₋]?(?:[⁰¹²³⁴-⁹]+|[₀-₉]+)"),
    _Kind(_DIGIT, rf"(?:{_DIGIT}{{1,4}}{_GAP})?{_DIGIT}{{1,4}}(?:\\?/|⁄){_DIGIT}{{1,4}}", spelling.unbroken),
    _Kind(
        "[-cCpPaAsS]", r"(?i:-(?:[lr][rcs]b)-|c\.d\.s|pro-|anti-|s&(?:amp;)?(?:p-500|ls))", spelling.company
    ),
    _Kind(_APOSTROPHE_START, f"{_APOSTROPHE}[0-9][0-9]", before=_BLANK),
    _Kind(_ASCII_ALNUM, rf"{_SLASHED_PART}(?:\\?/{_SLASHED_PART}){{1,2}}"),
    _Kind("[A-Z$]", r"[A-Z]*+\$"),
    # Full stops that belong to their word.
    _Kind(_ASCII, rf"{lexicon.NUMBER_LABELS}\.", before=f"{_BLANK}?{_DIGIT}"),
    _Kind(
        _ASCII,
        _ASCII,
        before=rf"\.{_BLANK}++(?:{lexicon.SENTENCE_OPENERS}|{_TAG}|{_DECLARATION}[^>\n]{{0,200}}+>){_BLANK}",
    ),
    _Kind(_ASCII, rf"(?=[A-Za-z]{{2,7}}+\.){lexicon.CLOSING_ABBREVIATIONS}\.", before="(?s:..)?"),
    _Kind(_ASCII, rf"(?=[A-Za-z]{{1,6}}+\.)(?:{_INITIALS}|{lexicon.TITLES}|{_ASCII})\."),
    _Kind("[cCeEkKjJnNsS]", r"(?i:(?:canada|sino|korean|eu|japan|non)-u\.s)", before=_BLANK),
    _Kind("[uU]", r"(?i:u\.s\.-u\.(?:k|s\.s\.r))", before=_BLANK),
    _Kind(
        f"{_ALNUM}|{_WORD_START}",
        rf"(?:{_NAME_PART}\.)+{lexicon.FILE_EXTENSIONS}",
        before=f"{_BLANK}|[.?!,]",
        futile=rf"(?:{_NAME_PART}\.?)*+",
    ),
    _Kind(_WORD_START, rf"{_WORD}\.", spelling.word, before=_PAUSE),
    # Phone numbers and emoticons.
    _Kind(
        "[(+0-9]",
        rf"(?:\([0-9]{{2,3}}\)[ \xa0]?|\+{{0,2}}(?:[0-9]{{2,4}}{_GAP})?[0-9]{{2,4}}{_GAP})"
        f"[0-9]{{3,4}}{_GAP}?[0-9]{{3,5}}",
        spelling.with_parentheses,
    ),
    _Kind("[+0-9]", r"(?:\+{0,2}[0-9]{2,4}\.)?[0-9]{2,4}\.[0-9]{3,4}\.[0-9]{3,5}"),
    _Kind(
        "[<>:;=]", r"[<>]?[:;=][-o*']?[()DPdpO\\{@|\[\]]", spelling.with_parentheses, before="[^A-Za-z0-9]"
    ),
    _Kind(_EYE, f"{_EYE}_{_EYE}"),
    _Kind("[(]", rf"\((?:{_EYE}[_.]?{_EYE}|[\^x=~<>']-[\^x=~<>'`])\)", spelling.with_parentheses),
    # Compounds.
    _Kind(_ASCII_ALNUM, rf"{_HYPHENATED}\.", spelling.word, before=_PAUSE, futile=_DOTTED_HEAD),
    _Kind(_ASCII_ALNUM, _HYPHENATED, spelling.word, futile=_DOTTED_HEAD),
    _Kind(_ALNUM, rf"{_JOINED}\.", before=_PAUSE),
    _Kind(_ALNUM, _JOINED),
    _Kind("[A-Z]", rf"{_COMPANY}\.", spelling.company, before=_PAUSE),
    _Kind("[A-Z]", _COMPANY, spelling.company),
    # Quotes and other signs.
    _Kind("'", "'", before=r"[A-Za-z][^ \t\n\xa0]"),
    _Kind(_APOSTROPHE_START, _CLITIC, spelling.quotes),
    _Kind("[nN]", _NOT, spelling.quotes),
    _Kind(f"['&]|{_QUOTE}", f"''?|&(?i:apos|quot);|{_QUOTE}{{1,2}}", spelling.quotes),
    _Kind("-", "-{1,4}(?!-)", spelling.dropped),
    _Kind("[.]", r"\.{3,5}|\.(?:[ \xa0]\.){2,4}", spelling.dropped),
    _Kind(r"[-@#_*?!<>\\]", r"-+|@+|#+|_+|\*+|[?!]+|<<|>>|(?:\\\*){1,3}"),
    _Kind(f"[$%&()+/<=>\\[\\\\\\]^{{|}}~\x80¢-¤₠€¼-¾⅓-⅞⁺⁻₊₋⁄、{SYMBOL}]", ".", spelling.sign),
    _Kind(_BLANK, f"{_BLANK}+", spelling.dropped),
)


@cache
def rules_starting_with(character: str) -> tuple[Rule, ...]:
    """The rules worth trying at a character of a shape, of which there are only some two hundred."""
    return tuple(_compiled(kind) for kind in _KINDS if re.match(kind.first, character))


@cache
def _compiled(kind: _Kind) -> Rule:
    futile = re.compile(kind.futile) if kind.futile else None
    return Rule(re.compile(f"({kind.token})(?:{kind.before})"), kind.spell, futile)
