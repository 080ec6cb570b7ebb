"""How the Treebank writes what was matched."""

import re

_BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}
_FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
_CURRENCIES = {"¢": "cents", "£": "#"} | dict.fromkeys("\x80¤₠€", "$")
_SIGNS = _BRACKETS | _FRACTIONS | _CURRENCIES | {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_QUOTES = str.maketrans(
    dict.fromkeys("\x91‘‛‹", "`")
    | dict.fromkeys("\x92’›", "'")
    | dict.fromkeys("\x93“«", "``")
    | dict.fromkeys("\x94”»", "''")
)
_AMPERSAND = re.compile("&amp;", re.IGNORECASE)


def verbatim(text: str) -> str:
    return text


def dropped(text: str) -> str:
    return ""


def word(text: str) -> str:
    return text.replace("\N{SOFT HYPHEN}", "")


def sign(text: str) -> str:
    return _SIGNS.get(text.lower(), text)


def quotes(text: str) -> str:
    return text.replace("&apos;", "'").replace("&quot;", "''").translate(_QUOTES)


def company(text: str) -> str:
    return _AMPERSAND.sub("&", text)


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def with_parentheses(text: str) -> str:
    return unbroken(text).replace("(", _BRACKETS["("]).replace(")", _BRACKETS[")"])
