import importlib.util
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.errors import ScoringError
from scoring.fewshot import (
    SAMPLER_REGISTRY,
    BalancedSampler,
    ContextSampler,
    DiversitySampler,
    FirstNSampler,
    ManualSampler,
    SimilaritySampler,
    get_sampler,
)


def make_task(**settings):
    config = {
        "target_delimiter": " ",
        "fewshot_delimiter": "\n\n",
        "fewshot_split": "test",
        "test_split": "test",
        "doc_to_choice": None,
        "fewshot_config": None,
    }
    return SimpleNamespace(
        _config=SimpleNamespace(**config | settings),
        doc_to_text=lambda doc: doc["q"],
        doc_to_target=lambda doc: doc["a"],
        doc_to_choice=lambda doc: doc["choices"],
    )


def numbered(*numbers):
    return [{"q": f"Q{number}", "a": f"A{number}"} for number in numbers]


def asking(*questions):
    return [{"q": question, "a": "yes"} for question in questions]


def make(sampler, docs, indices=None, *, seed=0, **options):
    return sampler(docs, make_task(), indices, Random(seed), **options)


class Dataset:
    """Like a Hugging Face dataset: no Sequence, and a new dict for every row that is read."""

    def __init__(self, rows):
        self.rows, self.reads = rows, 0

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, index):
        self.reads += 1
        return dict(self.rows[int(index)])


def test_copies_of_the_test_item_are_passed_over():
    docs = numbered(0, 0, 1, 2)
    assert make(FirstNSampler, docs).get_context(docs[0], 2) == "Q1 A1\n\nQ2 A2\n\n"


@pytest.mark.parametrize("name", SAMPLER_REGISTRY)
def test_zero_shots_is_an_empty_context(name):
    assert make(get_sampler(name), []).get_context({"q": "Q"}, 0) == ""


@pytest.mark.parametrize("name", SAMPLER_REGISTRY)
def test_a_dataset_gives_what_a_list_gives(name):
    docs = numbered(*range(9))
    task = make_task(fewshot_config={"examples": [8, 1, 3, 5]})
    samplers = [get_sampler(name)(pool, task, rnd=Random(1)) for pool in (docs, Dataset(docs), iter(docs))]
    assert len({sampler.get_context(docs[1], 3) for sampler in samplers}) == 1
    drawn = [sampler.sample(2) for sampler in samplers]
    assert len(drawn[0]) == 2
    assert drawn[0] == drawn[1] == drawn[2]


def test_the_default_sampler_reads_only_the_rows_that_it_draws():
    dataset = Dataset(numbered(*range(1000)))
    make(ContextSampler, dataset).get_context({"q": "new"}, 3)
    assert dataset.reads <= 6


@given(
    name=st.sampled_from(list(SAMPLER_REGISTRY)),
    numbers=st.lists(st.integers(0, 4), min_size=1, max_size=9),
    shots=st.integers(0, 9),
    seed=st.integers(),
    data=st.data(),
)
def test_exactly_k_shots_or_an_error(name, numbers, shots, seed, data):
    docs = numbered(*numbers)
    allowed = data.draw(st.lists(st.sampled_from(range(len(docs))), min_size=1, unique=True))
    usable = {index for index in allowed if docs[index] != docs[0]}

    def select():
        return make(get_sampler(name), docs, allowed, seed=seed).select(docs[0], shots)

    if shots > len(usable):
        with pytest.raises(ScoringError, match=f"Can't give {shots} shot.* only {len(usable)}"):
            select()
    else:
        chosen = select()
        assert len(chosen) == len(usable.intersection(chosen)) == shots
        assert select() == chosen


@pytest.mark.parametrize("sampler", [ContextSampler, BalancedSampler, DiversitySampler])
def test_the_seed_changes_a_random_draw(sampler):
    docs = numbered(*range(30))
    assert len({make(sampler, docs, seed=seed).get_context(docs[0], 3) for seed in range(5)}) == 5


@pytest.mark.parametrize(
    ("shots", "counts"), [(3, [1, 1, 1]), (4, [1, 1, 2]), (7, [1, 3, 3]), (12, [1, 4, 7])]
)
@pytest.mark.parametrize("label", [None, "a", lambda doc: doc["a"]])
def test_balanced_evens_out_the_classes_until_one_runs_out(shots, counts, label):
    docs = [{"q": f"Q{row}", "a": answer} for row, answer in enumerate("x" * 20 + "y" * 4 + "zz")]
    for seed in range(5):
        chosen = make(BalancedSampler, docs, seed=seed, label=label).select(docs[-1], shots)
        assert sorted(Counter(docs[index]["a"] for index in chosen).values()) == counts


def test_manual_keeps_the_order_and_falls_back_on_a_spare():
    docs = numbered(*range(6))
    sampler = make(ManualSampler, docs, [1, 2, 4, 5], examples=[4, 1, 5])
    assert sampler.select(docs[0], 2) == [4, 1]
    assert sampler.select(docs[4], 2) == [1, 5]


def test_similarity_puts_the_closest_last():
    docs = asking("What colour is the car?", "How many legs has the dog?", "How many stripes?", "Is it day?")
    assert make(SimilaritySampler, docs).select({"q": "how many LEGS has the cat"}, 2) == [2, 1]


def test_similarity_reads_text_without_spaces():
    docs = asking("汽车是什么颜色", "狗有几条腿")
    assert make(SimilaritySampler, docs).select({"q": "猫有几条腿"}, 1) == [1]


def test_diversity_covers_every_subject():
    docs = asking(*[f"count legs {row}" for row in range(20)], "name that flag", "read this chart")
    for seed in range(5):
        assert {20, 21} < set(make(DiversitySampler, docs, seed=seed).select({"q": "new"}, 3))


def test_a_subclass_may_override_sample_as_in_lmms_eval():
    class LastN(ContextSampler):
        def sample(self, n):
            return self.docs[-n:]

    docs = numbered(0, 1, 2, 3)
    assert make(LastN, docs).get_context(docs[3], 2) == "Q1 A1\n\nQ2 A2\n\n"
    assert make(LastN, docs).select(docs[3], 2) == [1, 2]
    with pytest.raises(ScoringError, match=r"LastN\.sample gave only 3"):
        make(LastN, docs).get_context(docs[3], 4)


def choice_context(target):
    docs = [{"q": "Q", "a": target, "choices": ["x", "y"]}]
    return FirstNSampler(docs, make_task(doc_to_choice="choices"), rnd=Random(0)).get_context({}, 1)


@pytest.mark.parametrize(("target", "text"), [(1, "y"), ("1", "1"), ([1, 0], "1")])
def test_an_integer_indexes_the_choices_and_a_list_gives_its_first_item(target, text):
    assert choice_context(target) == f"Q {text}\n\n"


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: ContextSampler([], make_task()), "seeded generator"),
        (lambda: get_sampler("best"), "Choose from default, first_n, balanced"),
        (lambda: make(ContextSampler, {"test": []}), "one split"),
        (lambda: make(ContextSampler, numbered(0, 1), [2]), "no item 2: the pool runs from 0 to 1"),
        (lambda: make(ContextSampler, numbered(0, 1)).sample(3), "3 shots: the pool has only 2"),
        (lambda: make(ContextSampler, numbered(0, 1)).sample(-1), "from 0 up"),
        (lambda: make(ManualSampler, numbered(0, 1)).sample(1), "needs examples"),
        (lambda: make(ManualSampler, numbered(0, 1), examples=[1, 1]), "more than once"),
        (lambda: make(ManualSampler, numbered(0, 1), [0], examples=[1]), "isn't among"),
        (
            lambda: make(BalancedSampler, numbered(0, 1), [1], label="topic").sample(1),
            "Item 1 has no 'topic'",
        ),
        (lambda: choice_context(2), "choice 2, but it has 2"),
        (lambda: choice_context([]), "no target"),
    ],
)
def test_bad_input_is_named(work, cause):
    with pytest.raises(ScoringError, match=cause):
        work()


@pytest.fixture(scope="module")
def lmms_samplers():
    package = importlib.util.find_spec("lmms_eval")
    if package is None:
        pytest.skip("lmms-eval is absent")
    path = Path(package.submodule_search_locations[0], "api", "samplers.py")
    spec = importlib.util.spec_from_file_location("lmms_samplers", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Selectable(list):
    def select(self, indices):
        return [self[index] for index in indices]


@pytest.mark.parity
@pytest.mark.parametrize("name", ["default", "first_n"])
def test_contexts_equal_lmms_eval_wherever_it_gives_k_shots(name, lmms_samplers):
    """Each sampler is asked repeatedly, so a short draw mustn't put the generators out of step."""
    rng = Random(0)
    outcomes = Counter()
    for seed in range(400):
        has_choices = rng.random() < 0.5
        kinds = [
            {"q": f"Q{row}", "a": rng.choice(["A", ["B", "C"], [7]])} for row in range(rng.choice([3, 40]))
        ]
        if has_choices:
            kinds = [doc | {rng.choice("qa"): rng.randrange(2), "choices": [doc["q"], "y"]} for doc in kinds]
        docs = Selectable(rng.choices(kinds, k=rng.choice([12, 100])))
        task = make_task(
            fewshot_split=rng.choice(["test", "train"]),
            doc_to_choice="choices" if has_choices else None,
            target_delimiter="=",
            fewshot_delimiter=rng.choice(["\n", "\n\n"]),
        )
        indices = rng.choice([None, [], rng.sample(range(12), 9)])
        ours = get_sampler(name)(docs, task, indices, Random(seed))
        theirs = lmms_samplers.get_sampler(name)(docs, task, indices, Random(seed))
        assert ours.sample(2) == theirs.sample(2)
        for doc in docs[:8]:
            shots = rng.randint(1, min(7, max(1, sum(other != doc for other in theirs.docs))))
            expected, context = theirs.get_context(doc, shots), ours.get_context(doc, shots)
            assert context.count("=") == shots
            complete = expected.count("=") == shots
            outcomes[complete] += 1
            assert context == expected or not complete
    assert outcomes[True] > 1500
    assert outcomes[False] > 100
