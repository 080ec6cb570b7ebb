"""A caption's n-grams, and how rare each one is among the references."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

Ngram = tuple[str, ...]

ORDERS = (1, 2, 3, 4)
_BUCKETS = 64


def words_of(tokens: list[str]) -> list[str]:
    """BLEU and CIDEr split a token such as `1 1/2` at its no-break space. ROUGE-L keeps it whole."""
    return " ".join(tokens).split()


def ngrams(words: list[str]) -> Iterator[Iterable[Ngram]]:
    """The n-grams of each of `ORDERS` in turn."""
    shifted = []
    for order in ORDERS:
        shifted.append(words[order - 1 :])
        yield zip(*shifted, strict=False)


class Rarity:
    """Inverse document frequencies over tokenized references, which are read once and not kept.

    An n-gram in one reference weighs the same as one in none, so only repeated n-grams are stored.
    They are counted as 64-bit hashes, a bucket at a time: eight bytes each instead of over a hundred.
    """

    def __init__(self, references: Iterable[list[str]]) -> None:
        buckets = [array("q") for _ in range(_BUCKETS)]
        self.size = 0
        for tokens in references:
            self.size += 1
            for key in set(map(hash, chain.from_iterable(ngrams(words_of(tokens))))):
                buckets[key % _BUCKETS].append(key)
        self._rarest = math.log(max(self.size, 1))
        self._repeated: dict[int, float] = {}
        while buckets:
            for key, count in Counter(buckets.pop()).items():
                if count > 1:
                    self._repeated[key] = self._rarest - math.log(count)

    def weigh(self, counts: Counter[Ngram]) -> dict[Ngram, float]:
        """The TF-IDF vector of a caption's n-gram counts."""
        rarity, rarest = self._repeated.get, self._rarest
        return {gram: count * rarity(hash(gram), rarest) for gram, count in counts.items()}
