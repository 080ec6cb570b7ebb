"""Few-shot samplers with lmms-eval's interface, and `build_prompt` for a plain pool of questions."""

from scoring.fewshot.context import ContextSampler
from scoring.fewshot.prompt import DEFAULT_SEED, Prompt, build_prompt
from scoring.fewshot.samplers import (
    SAMPLER_REGISTRY,
    BalancedSampler,
    DiversitySampler,
    FirstNSampler,
    ManualSampler,
    SimilaritySampler,
    get_sampler,
)

__all__ = [
    "DEFAULT_SEED",
    "SAMPLER_REGISTRY",
    "BalancedSampler",
    "ContextSampler",
    "DiversitySampler",
    "FirstNSampler",
    "ManualSampler",
    "Prompt",
    "SimilaritySampler",
    "build_prompt",
    "get_sampler",
]
