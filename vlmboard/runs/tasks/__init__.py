"""One judge for each task: it hands rows to `scoring`, and adds the verdicts up in little memory."""

from collections.abc import Sequence

from vlmboard.errors import InputError
from vlmboard.runs.layout import Layout
from vlmboard.runs.task_names import BIASED, CAPTIONS, CHOICE, GROUNDING
from vlmboard.runs.tasks.biased import BiasedJudge
from vlmboard.runs.tasks.captions import JAVA_METRICS, CaptionJudge
from vlmboard.runs.tasks.grounding import GroundingJudge
from vlmboard.runs.tasks.judge import Judge
from vlmboard.runs.tasks.salbench import ChoiceJudge, SalbenchJudge

__all__ = ["JAVA_METRICS", "Judge", "judge_for"]


def judge_for(layout: Layout, name: str, coords: str | None, java_metrics: Sequence[str]) -> Judge:
    if layout.task == CAPTIONS:
        return CaptionJudge(layout, name, java_metrics)
    if java_metrics:
        raise InputError(f"{java_metrics[0]} is for instruction generation, and {name} is of another task.")
    if layout.task == GROUNDING:
        return GroundingJudge(layout, name, coords)
    if layout.task == BIASED:
        return BiasedJudge(layout, name)
    return ChoiceJudge(layout, name) if layout.task == CHOICE else SalbenchJudge(layout, name)
