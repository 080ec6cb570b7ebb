"""Take an instruction out of its wrapping, and leave its wording alone."""

import re

from scoring._tolerant.found import Found, unreadable
from scoring._tolerant.framing import from_json, nothing_found, plain_forms, stated_part

_KEYS = ("instruction", "command", "description", "caption", "response", "result", "text", "action")
_FENCE = re.compile(r"```[a-z]*+(?=\s)|```")
_LABEL = re.compile(
    r"(?:\A|(?<=\n)|(?<=\. ))[ #*]{0,6}(?:(?:the |my )?(?:final )?(?:answer|instruction|command|response)"
    r"(?: is| would be)?|assistant|here(?: is|'s|’s) [^:\n]{0,60})\*{0,2}:\*{0,2}",
    re.I,
)
_PLEASANTRY = re.compile(r"\A(?:sure|certainly|of course|okay)(?: thing)?[!,.]\s++", re.I)
_BOXED = re.compile(r"\\boxed\{(?:\\text\{)?([^{}]++)\}")
_EMPHASIS = re.compile(r"\*\*|`|\A(?:[-*•>]|#++) ")
_QUOTED = re.compile(r"[\"“{]([^\"“”{}]++)[\"”}]\.?")
_DECLINES = re.compile(
    r"(?:(?:i'm |i am )?sorry|i apologi[sz]e|unfortunately|as an ai[\w ]{0,30})?[,. ]*+(?:but )?"
    r"i(?: can(?:'t|not)| (?:do not|don't) (?:know|see)|(?:'m| am) (?:unable|not able))\b",
    re.I,
)


def read_instruction(answer: str) -> Found[str]:
    text = stated_part(answer)
    text = (
        from_json(text, _KEYS) or text if text.lstrip("`json \n[").startswith(("{", "<tool_call>")) else text
    )
    boxed = _BOXED.findall(text)
    text = _PLEASANTRY.sub("", boxed[-1] if boxed else _FENCE.sub("", text).strip())
    text = _EMPHASIS.sub("", _LABEL.split(text)[-1].strip()).strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    if _DECLINES.match(plain_forms(text)):
        return unreadable("The model declines to answer.")
    if not any(map(str.isalnum, text)):
        return nothing_found(answer, text, "instruction")
    return Found(
        text, note="" if text == answer.strip() else "It leaves out what only wraps the instruction."
    )
