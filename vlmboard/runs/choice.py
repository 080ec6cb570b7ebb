"""The error that is really a question."""

from collections.abc import Sequence
from typing import Literal

from vlmboard.errors import InputError

__all__ = ["ChoiceNeeded"]


class ChoiceNeeded(InputError):
    """Something about a run isn't plain, and the user has to choose.

    `about` is the argument of `score_run` that settles it, and `options` are the values that it may take.
    For `columns`, `role` is the role to fill and the options are the file's columns, likeliest first.
    `found` says what was seen, without the command line's advice that the message ends with.
    """

    def __init__(
        self,
        about: Literal["task", "columns", "coords"],
        found: str,
        options: Sequence[str],
        role: str | None = None,
    ) -> None:
        flag = f"--column {role}=NAME" if about == "columns" else f"--{about}"
        listed = ", ".join(option[:60] for option in options[:30]) + (", …" if len(options) > 30 else "")
        super().__init__(f"{found} Choose with {flag}, from: {listed}")
        self.about, self.found, self.options, self.role = about, found, tuple(options), role
