"""What goes to standard error."""

import sys


def warn(text: str) -> None:
    say(f"warning: {text}")


def say(text: str) -> None:
    """One line, with nothing in it that could drive the terminal."""
    line = "".join(sign if sign.isprintable() else " " for sign in text)
    print(f"vlmboard: {line}", file=sys.stderr)
