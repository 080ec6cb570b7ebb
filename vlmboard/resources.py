"""Finds the bundled files."""

from pathlib import Path


def asset(name: str = "") -> Path:
    """A file under `assets/`, which a wheel carries inside the package and a checkout keeps beside it."""
    package = Path(__file__).resolve().parent
    installed = package / "assets"
    return (installed if installed.is_dir() else package.parent / "assets") / name
