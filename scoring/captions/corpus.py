"""Score one caption against a prepared corpus, or a whole run against its own references."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scoring.captions.ngrams import ORDERS, Ngram, Rarity, ngrams, words_of
from scoring.captions.pairs import paired
from scoring.captions.rouge import rouge_l
from scoring.captions.stats import Stats, aggregate
from scoring.captions.tokenizer import tokenize, tokenize_each
from scoring.errors import ScoringError

_CIDER_SCALE = 10
_CIDER_LENGTH_SIGMA = 6


@dataclass(frozen=True)
class PairScore:
    """One answer's scores, and what they were computed from."""

    scores: dict[str, float]
    """Each of `METRICS`."""
    exact_match_scores: dict[str, float]
    """What an answer equal to the reference would score."""
    reference_tokens: list[str]
    answer_tokens: list[str]
    matching_ngrams: dict[int, list[str]]
    """For n from 1 to 4, the distinct n-grams that both captions have, in the answer's order."""
    stats: Stats


@dataclass(frozen=True)
class CorpusScore:
    """A run's scores. `samples[i].scores()` gives those of one pair."""

    scores: dict[str, float]
    samples: list[Stats]


class Corpus:
    """The references that tell CIDEr which n-grams are rare. Prepared once; safe to share between threads.

    `references` is read once and not kept, so it may be a generator. A pair that is scored later needn't
    be among them, and doesn't change the corpus.
    """

    def __init__(self, references: Iterable[str]) -> None:
        self._rarity = Rarity(tokenize_each(references, "reference"))
        if not self._rarity.size:
            raise ScoringError("CIDEr needs a corpus of references, and this one is empty.")

    def __len__(self) -> int:
        return self._rarity.size

    def stats(self, reference: str, answer: str) -> Stats:
        """One pair's statistics alone."""
        return _compare(tokenize(reference), tokenize(answer), self._rarity)

    def stream(self, references: Iterable[str], answers: Iterable[str]) -> Iterator[Stats]:
        """A run's statistics pair by pair, equal to `score_corpus`'s but with only a few captions held."""
        for pair in paired(tokenize_each(references, "reference"), tokenize_each(answers, "answer")):
            yield _compare(*pair, self._rarity)

    def score(self, reference: str, answer: str) -> PairScore:
        """One pair's scores, with everything needed to explain them."""
        expected, given = tokenize(reference), tokenize(answer)
        stats = _compare(expected, given, self._rarity)
        return PairScore(
            scores=stats.scores(),
            exact_match_scores=_compare(expected, expected, self._rarity).scores(),
            reference_tokens=expected,
            answer_tokens=given,
            matching_ngrams=_matching(words_of(expected), words_of(given)),
            stats=stats,
        )


def score_corpus(references: Iterable[str], answers: Iterable[str]) -> CorpusScore:
    """Score each answer against the reference in the same place, as pycocoevalcap does."""
    expected = list(tokenize_each(references, "reference"))
    rarity = Rarity(expected)
    samples = [_compare(*pair, rarity) for pair in paired(expected, tokenize_each(answers, "answer"))]
    return CorpusScore(aggregate(samples), samples)


def _compare(reference: list[str], answer: list[str], rarity: Rarity) -> Stats:
    expected, given = words_of(reference), words_of(answer)
    matched = [0] * len(ORDERS)
    similarity = 0.0
    for order, expected_grams, given_grams in zip(ORDERS, ngrams(expected), ngrams(given), strict=True):
        wanted, grams = Counter(expected_grams), list(given_grams)
        if wanted.keys().isdisjoint(grams):
            break  # Nothing longer can match either.
        found = Counter(grams)
        shared = [gram for gram in wanted if gram in found]
        matched[order - 1] = sum(min(wanted[gram], found[gram]) for gram in shared)
        similarity += _clipped_cosine(rarity.weigh(wanted), rarity.weigh(found), shared)
    possible = [max(0, len(given) - order + 1) for order in ORDERS]
    # pycocoevalcap measures a caption's length in bigrams, so no word and one word are equally long.
    length_gap = max(len(given), 1) - max(len(expected), 1)
    length_penalty = math.exp(-(length_gap**2) / (2 * _CIDER_LENGTH_SIGMA**2))
    cider = _CIDER_SCALE * length_penalty * similarity / len(ORDERS)
    return Stats(1, cider, rouge_l(reference, answer), len(expected), *possible, *matched)


def _clipped_cosine(wanted: dict[Ngram, float], found: dict[Ngram, float], shared: list[Ngram]) -> float:
    """Repeating an n-gram more often than the reference does earns nothing."""
    overlap = sum(min(wanted[gram], found[gram]) * wanted[gram] for gram in shared)
    return overlap / (math.hypot(*wanted.values()) * math.hypot(*found.values())) if overlap else 0.0


def _matching(expected: list[str], given: list[str]) -> dict[int, list[str]]:
    wanted = {gram for grams in ngrams(expected) for gram in grams}
    return {
        order: [" ".join(gram) for gram in dict.fromkeys(grams) if gram in wanted]
        for order, grams in zip(ORDERS, ngrams(given), strict=True)
    }
