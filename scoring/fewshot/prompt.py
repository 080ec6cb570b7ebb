"""A whole few-shot prompt from a plain pool of questions and answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from typing import Any

from scoring.errors import ScoringError
from scoring.fewshot.context import checked_indices
from scoring.fewshot.samplers import get_sampler

DEFAULT_SEED = 1234
"""The seed that lmms-eval gives its samplers."""

_Item = Mapping[str, Any]

_PICTURE_FIELD = re.compile(r"image|img|picture|photo|screenshot|video|file_?(?:name|path)", re.I)


@dataclass(frozen=True)
class Prompt:
    """A few-shot prompt, and where it came from."""

    indices: list[int]
    """The shots' places in the pool, in the prompt's order."""
    context: str
    """The shots with their answers. Empty for zero shots."""
    prompt: str
    """The context, then the test item's question."""


def build_prompt(
    pool: Sequence[_Item],
    index: int,
    shots: int,
    *,
    sampler: str = "default",
    seed: int = DEFAULT_SEED,
    examples: Sequence[int] | None = None,
    label: str | None = None,
    target_delimiter: str = " ",
    fewshot_delimiter: str = "\n\n",
) -> Prompt:
    """The prompt for `pool[index]`, with `shots` other items of the pool before it.

    An item has a `question` and an `answer`; where it has `choices` too, an integer indexes them. The
    test item needs no answer. `examples` is only for the `manual` sampler, and `label` for `balanced`.
    """
    sampler_class = get_sampler(sampler)
    options = {"examples": examples or None, "label": label or None}
    for option, owner in (("examples", "manual"), ("label", "balanced")):
        if options[option] is not None and sampler != owner:
            raise ScoringError(f"Only the {owner} sampler takes {option}, and this one is {sampler}.")
    if isinstance(seed, bool) or not isinstance(seed, int):
        raise ScoringError(f"The seed must be a whole number, not {seed!r:.40}.")
    [index] = checked_indices([index], len(pool))
    for place, item in enumerate(pool):
        _check_item(item, place, ("question",) if place == index else ("question", "answer"))
    config = SimpleNamespace(
        target_delimiter=target_delimiter, fewshot_delimiter=fewshot_delimiter, fewshot_config=options
    )
    task = SimpleNamespace(
        _config=config,
        doc_to_text=lambda item: _read(item, "question"),
        doc_to_target=lambda item: _read(item, "answer"),
    )
    # Samplers pass over what equals the test item, so each of its copies is made to equal it.
    asked = _identity(pool[index])
    candidates = [pool[index] if _identity(item) == asked else item for item in pool]
    chooser = sampler_class(candidates, task, rnd=Random(seed))
    indices = chooser.select(pool[index], shots)
    context = chooser._context(pool[place] for place in indices)
    return Prompt(indices, context, context + _read(pool[index], "question"))


def _identity(item: _Item) -> tuple[object, ...]:
    """What makes an item the same as another, whatever its id."""
    pictures = {
        field: value
        for field, value in item.items()
        if _PICTURE_FIELD.search(str(field)) and value is not None
    }
    return _read(item, "question").strip(), _read(item, "answer").strip(), pictures


def _check_item(item: object, place: int, fields: tuple[str, ...]) -> None:
    if not isinstance(item, Mapping):
        raise ScoringError(
            f"Item {place} is {type(item).__name__}, not a record with a question and an answer."
        )
    for field in fields:
        value = item.get(field)
        if isinstance(value, list) and field == "answer":
            value = value[0] if value else None
        if value is None:
            raise ScoringError(f"Item {place} has no {field}.")
        if not isinstance(value, str | int | float):
            raise ScoringError(f"Item {place}'s {field} is {type(value).__name__}, not text or a number.")
        if _is_choice(item, field) and not 0 <= item[field] < len(item["choices"]):
            last = len(item["choices"]) - 1
            raise ScoringError(
                f"Item {place}'s {field} is choice {value}, but its choices run from 0 to {last}."
            )


def _is_choice(item: _Item, field: str) -> bool:
    choices = item.get("choices")
    return isinstance(item.get(field), int) and isinstance(choices, list | tuple) and bool(choices)


def _read(item: _Item, field: str) -> str:
    if _is_choice(item, field) and 0 <= item[field] < len(item["choices"]):
        return str(item["choices"][item[field]])
    value = item.get(field, "")
    return str(value[0] if isinstance(value, list) and value else value)
