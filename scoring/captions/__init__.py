"""Caption metrics that equal pycocoevalcap's, without Java: CIDEr, BLEU-1 to 4 and ROUGE-L.

METEOR and SPICE need the optional `java-metrics` extra.
"""

from scoring.captions.corpus import Corpus, CorpusScore, PairScore, score_corpus
from scoring.captions.java import JavaScore, meteor, spice
from scoring.captions.stats import METRICS, Stats, aggregate
from scoring.captions.tokenizer import tokenize

__all__ = [
    "METRICS",
    "Corpus",
    "CorpusScore",
    "JavaScore",
    "PairScore",
    "Stats",
    "aggregate",
    "meteor",
    "score_corpus",
    "spice",
    "tokenize",
]
