import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.captions import METRICS, Corpus, Stats, aggregate, score_corpus
from scoring.errors import ScoringError
from tests.scoring.captions.generated import jumbles, sentences

REFERENCES = ["open the menu", "close this tab", "go back"]


@pytest.mark.parametrize(("words", "cider"), [(1, 2.5), (2, 5), (3, 7.5), (4, 10), (6, 10)])
def test_an_exact_match_outside_the_corpus_reaches_a_quarter_per_word(words, cider):
    reference = " ".join("uvwxyz"[:words])
    result = Corpus(REFERENCES).score(reference, "something else")
    assert result.scores["CIDEr"] == 0
    assert result.exact_match_scores["CIDEr"] == pytest.approx(cider)


def test_cider_is_zero_on_a_lone_pair():
    scores = score_corpus(["open the menu"], ["Open the menu."]).scores
    assert (scores["CIDEr"], scores["ROUGE_L"]) == (0, 1)


def test_a_pair_shows_its_tokens_and_matches():
    result = Corpus(REFERENCES).score("Open the menu", "The menu: open the menu!")
    assert result.reference_tokens == ["open", "the", "menu"]
    assert result.answer_tokens == ["the", "menu", "open", "the", "menu"]
    assert result.matching_ngrams == {
        1: ["the", "menu", "open"],
        2: ["the menu", "open the"],
        3: ["open the menu"],
        4: [],
    }
    assert tuple(result.scores) == METRICS
    assert result.scores["Bleu_1"] == pytest.approx(3 / 5)


@pytest.mark.parametrize("line_break", ["\r", "\r\n", "\v", "\f", "\u2028"])
def test_a_line_break_keeps_captions_on_their_rows(line_break):
    references = ["open menu", "close tab", "go back"]
    result = score_corpus(references, [f"open{line_break}menu", "close tab", "go back"])
    assert [sample.cider for sample in result.samples] == pytest.approx([5, 5, 5])


def test_a_stream_of_generators_equals_the_whole_run():
    references, answers = sentences(200, seed=1), sentences(200, seed=2)
    whole = score_corpus(references, answers)
    corpus = Corpus(iter(references))
    assert len(corpus) == 200
    assert list(corpus.stream(iter(references), iter(answers))) == whole.samples
    assert aggregate(corpus.stream(references, answers)) == whole.scores


def test_summed_statistics_give_the_corpus_scores():
    result = score_corpus(REFERENCES, ["open a menu", "close this tab now", ""])
    assert Stats(*map(sum, zip(*result.samples, strict=True))).scores() == pytest.approx(result.scores)


def test_two_captions_of_the_greatest_length_are_scored():
    stats = Corpus(REFERENCES).stats("a b " * 25_000, "b a " * 25_000)
    assert stats.rouge_l == pytest.approx(49_999 / 50_000)


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: score_corpus([], []), "no captions"),
        (lambda: aggregate([]), "no captions"),
        (lambda: Corpus([]), "empty"),
        (lambda: Corpus("open the menu"), "list of texts, not str"),
        (lambda: score_corpus(["a"], {0: "a"}), "list of texts, not dict"),
        (lambda: score_corpus(["a", "b"], ["a"]), "references: 2, answers: 1"),
        (lambda: score_corpus(["a"], iter("abc")), "references: 1, answers: 3"),
        (lambda: score_corpus(["a", "b"], ["a", None]), "answer of pair 2"),
    ],
)
def test_bad_input_is_named(work, cause):
    with pytest.raises(ScoringError, match=cause):
        work()


captions = st.text() | st.lists(st.sampled_from(["a", "b", "1 1/2", ".", "\r"])).map(" ".join)


@given(st.lists(st.tuples(captions, captions), min_size=1, max_size=5))
def test_any_captions_score_within_range(pairs):
    references, answers = zip(*pairs, strict=True)
    pair = Corpus(references).score(*pairs[0])
    for scores in (score_corpus(references, answers).scores, pair.scores, pair.exact_match_scores):
        for metric, score in scores.items():
            assert 0 <= score <= (10 if metric == "CIDEr" else 1) + 1e-9
    assert pair.scores["CIDEr"] <= pair.exact_match_scores["CIDEr"] + 1e-9


def assert_equal_to_pycocoevalcap(references, answers, java_tokenize):
    from pycocoevalcap.bleu.bleu import Bleu
    from pycocoevalcap.cider.cider import Cider
    from pycocoevalcap.rouge.rouge import Rouge

    sides = [{row: [line] for row, line in enumerate(java_tokenize(side))} for side in (references, answers)]
    bleus = zip(*Bleu(4).compute_score(*sides, verbose=0), strict=True)
    theirs = [Cider().compute_score(*sides), *bleus, Rouge().compute_score(*sides)]
    ours = score_corpus(references, answers)
    samples = [sample.scores() for sample in ours.samples]
    for metric, (total, each) in zip(METRICS, theirs, strict=True):
        assert ours.scores[metric] == pytest.approx(total, rel=0, abs=1e-9)
        assert [sample[metric] for sample in samples] == pytest.approx(list(each), rel=0, abs=1e-9)


@pytest.mark.parity
def test_generated_pairs_equal_pycocoevalcap(java_tokenize):
    references = [*jumbles(500, seed=3), *sentences(2000, seed=4), "smile :) now"]
    answers = [*jumbles(250, seed=3), *jumbles(250, seed=5), *sentences(2000, seed=6), "smile :)"]
    assert_equal_to_pycocoevalcap(references, answers, java_tokenize)


@pytest.mark.parity
def test_real_pairs_equal_pycocoevalcap(real_pairs, java_tokenize):
    assert_equal_to_pycocoevalcap(*real_pairs, java_tokenize)


@pytest.mark.parity
def test_real_pairs_give_the_recorded_figures(real_pairs):
    recorded = {
        "CIDEr": 0.2552545613,
        "Bleu_1": 0.1207904258,
        "Bleu_4": 0.0246495635,
        "ROUGE_L": 0.1910216438,
    }
    scores = score_corpus(*real_pairs).scores
    assert {metric: scores[metric] for metric in recorded} == pytest.approx(recorded, rel=0, abs=1e-9)
