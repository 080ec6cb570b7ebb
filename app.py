"""The Hugging Face Space's entry. It takes the same options as `vlmboard`."""

from vlmboard.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
