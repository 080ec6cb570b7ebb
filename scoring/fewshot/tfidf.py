"""How alike two texts are: the cosine of their TF-IDF word vectors."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

Vector = dict[str, float]

# Thai, Japanese and Chinese put no space between words, so each of their characters counts as one.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# `\w` leaves out combining accents and Indic vowel signs, which belong to their word.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W{_UNSPACED}]|[{_MARKS}])+")


class TextIndex:
    """A pool's texts, indexed by word so that a query visits only those that share one with it."""

    def __init__(self, texts: Iterable[str]) -> None:
        counts = [_count_words(text) for text in texts]
        holders = Counter(word for words in counts for word in words)
        self._rarity = {word: 1 + math.log(len(counts) / held) for word, held in holders.items()}
        self.vectors = [self._unit_vector(words) for words in counts]
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for place, vector in enumerate(self.vectors):
            for word, weight in vector.items():
                self._postings[word].append((place, weight))

    def vector(self, text: str) -> Vector:
        return self._unit_vector(_count_words(text))

    def centre(self) -> Vector:
        return {word: sum(weight for _, weight in found) for word, found in self._postings.items()}

    def similarities(self, vector: Vector) -> list[float]:
        """One for each text of the pool. Rounded, so that a tie doesn't hang on the order of a sum."""
        totals = [0.0] * len(self.vectors)
        for word, weight in vector.items():
            for place, other in self._postings[word]:
                totals[place] += weight * other
        return [round(total, 9) for total in totals]

    def _unit_vector(self, counts: Counter[str]) -> Vector:
        weights = {word: count * self._rarity[word] for word, count in counts.items() if word in self._rarity}
        length = math.hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items()}


def _count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text.casefold()))
