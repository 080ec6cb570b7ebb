import math
from fractions import Fraction

import numpy as np
import pytest

from scoring import ScoringError, stats


def test_wilson():
    assert stats.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert stats.wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert stats.wilson(29, 29).high == 1
    assert stats.mean_interval([True, False, 1.0]) == stats.wilson(2, 3)


@pytest.mark.parametrize(
    ("a", "b"), [(0, 0), (0, 1), (0, 6), (9, 6), (7, 7), (40, 70), (900, 1000), (3, 900)]
)
def test_mcnemar_equals_the_binomial_sum(a, b):
    tail = Fraction(sum(math.comb(a + b, k) for k in range(min(a, b) + 1)), 2 ** (a + b))
    assert (
        stats.mcnemar(a, b) == stats.mcnemar(b, a) == pytest.approx(float(min(1, 2 * tail)), rel=1e-9, abs=0)
    )


def test_mcnemar_on_a_million_samples_is_near_the_normal_limit():
    assert stats.mcnemar(499_000, 501_000) == pytest.approx(math.erfc(1.999 / math.sqrt(2)), rel=1e-5)


@pytest.mark.parametrize(("n", "decimals"), [(500, 9), (50_000, 9), (50_000, 0)])
def test_each_way_to_resample_agrees_with_the_normal_interval(n, decimals):
    scores = np.random.default_rng(0).exponential(size=n).round(decimals)
    margin = 1.96 * scores.std() / math.sqrt(n)
    expected = pytest.approx((scores.mean() - margin, scores.mean() + margin), abs=0.15 * margin)
    assert stats.mean_interval(scores) == expected
    rows = ((score, 1.0) for score in scores)
    assert stats.bootstrap_intervals(rows, lambda sums, _: {"mean": sums[0] / sums[1]})["mean"] == expected


def test_paired_bootstrap():
    rng = np.random.default_rng(1)
    a = rng.random(400)
    b = a + rng.normal(0.01, 0.1, 400)
    result = stats.compare(a, b)
    z = abs((a - b).mean()) / (a - b).std() * 20
    assert result.test == "paired bootstrap"
    assert result.p_value == pytest.approx(math.erfc(z / math.sqrt(2)), abs=0.015)
    assert result.interval.low < result.difference < result.interval.high
    assert result == stats.compare(list(a), iter(b)) != stats.compare(a, b, seed=1)


def test_too_little_evidence_is_never_significant():
    assert stats.compare([0.5, 0.2], [0.5, 0.2]).p_value == 1
    assert stats.compare([0.5, 0.5], [0.25, 0.25]).p_value == 0.5
    assert stats.compare([0.5], [0.25]).interval is None
    assert stats.mean_interval([0.5]) is None


def test_identical_hits_still_leave_room_for_a_difference():
    result = stats.compare([1, 0] * 10, [1, 0] * 10)
    assert (result.test, result.p_value) == ("exact McNemar", 1)
    assert result.interval.low < 0 < result.interval.high


@pytest.mark.parametrize(
    "call",
    [
        lambda: stats.wilson(0, 0),
        lambda: stats.wilson(3, 2),
        lambda: stats.mcnemar(-1, 2),
        lambda: stats.mean_interval([]),
        lambda: stats.mean_interval([0.5, None]),
        lambda: stats.mean_interval(["high"]),
        lambda: stats.mean_interval([0.5, 0.2], seed=-1),
        lambda: stats.compare([1, 0], [1]),
    ],
)
def test_bad_input(call):
    with pytest.raises(ScoringError):
        call()
