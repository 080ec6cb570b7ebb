"""What happens to every answer before a scorer sees it: the length limit, and lmms-eval's clean-up."""

from scoring.errors import ScoringError

__all__ = ["MAX_ANSWER_CHARS", "check_text", "strip_reasoning"]

MAX_ANSWER_CHARS = 100_000

_REFERENCE_TAGS = ("think", "analysis")


def check_text(text: object, what: str = "answer") -> str:
    """Return `text`, or raise ScoringError if it isn't a string within the limit."""
    if not isinstance(text, str):
        raise ScoringError(f"The {what} must be text, not {type(text).__name__}.")
    if len(text) > MAX_ANSWER_CHARS:
        raise ScoringError(
            f"The {what} has {len(text):,} characters; the limit is {MAX_ANSWER_CHARS:,} characters."
        )
    return text


def strip_reasoning(answer: str) -> str:
    """Drop `<think>` and `<analysis>` blocks and outer white space, as lmms-eval's evaluator does.

    Tags are case-sensitive. An unclosed block stays, and a lone closing tag drops all that precedes it.
    """
    if "</" in answer:
        for name in _REFERENCE_TAGS:
            opening, closing = f"<{name}>", f"</{name}>"
            if closing in answer:
                answer = _cut_blocks(answer, opening, closing)
                if opening not in answer:
                    answer = answer.rpartition(closing)[2]
    return answer.strip()


def _cut_blocks(text: str, opening: str, closing: str) -> str:
    kept: list[str] = []
    position = 0
    reach = len(opening) - 1
    while True:
        # A cut can join two halves into a new opening tag, and lmms-eval then cuts that block too.
        before = "".join(kept[-reach:])
        joined = (before + text[position : position + reach]).find(opening)
        start = position if joined >= 0 else text.find(opening, position)
        end = text.find(closing, start) if start >= 0 else -1
        if end < 0:
            return "".join(kept) + text[position:]
        if joined >= 0:
            del kept[len(kept) - len(before) + joined :]
        kept.extend(text[position:start])
        position = end + len(closing)
