"""Which rows each update sees."""

import random
from itertools import chain, combinations, islice

import pytest
from fitting.samples import DESCENTS, options_for

from gdlite import example, fit
from gdlite.fitting.batches import batch_sizes, epochs, rows_visited


def batches_of(options, count):
    return [list(K) for K in islice(chain.from_iterable(epochs(options)), count)]


def test_listed_and_given_rows_come_round_again():
    listed = options_for(5, method="minibatch", batch_size=2, order="listed")
    assert batches_of(listed, 4) == [[0, 1], [2, 3], [4], [0, 1]]
    given = options_for(5, method="minibatch", batch_size=2, order=[4, 1, 3])
    assert batches_of(given, 4) == [[3, 0], [2], [3, 0], [2]]


def test_a_shuffled_epoch_has_every_row_once_in_a_new_order():
    options = options_for(9, method="minibatch", batch_size=4, order="shuffle")
    orders = [tuple(chain(*epoch)) for epoch in islice(epochs(options), 5)]
    assert all(sorted(order) == list(range(9)) for order in orders)
    assert len(set(orders)) == 5


def test_a_random_set_never_has_a_row_twice_and_any_set_may_come():
    options = options_for(5, method="minibatch", batch_size=3, order="random")
    drawn = {tuple(sorted(K)) for K in batches_of(options, 200)}
    assert drawn == set(combinations(range(5), 3))


def test_random_rows_are_drawn_afresh_for_each_update():
    options = options_for(5, method="stochastic", order="random")
    assert any(len(set(chain(*epoch))) < 5 for epoch in islice(epochs(options), 5))


@pytest.mark.parametrize("method", DESCENTS)
@pytest.mark.parametrize("order", ["listed", "shuffle", "random", [4, 1, 2, 6], [2, 5]])
def test_the_counts_are_those_of_the_batches_drawn(method, order):
    options = options_for(7, method=method, batch_size=3, order=order)
    sizes = [len(K) for K in batches_of(options, 20)]
    assert batch_sizes(options) == sorted(set(sizes), reverse=True)
    for steps in range(20):
        assert rows_visited(options, steps) == sum(sizes[:steps])


@pytest.mark.parametrize("order", ["shuffle", "random"])
def test_seeds_repeat_and_leave_the_global_state_alone(order):
    state = random.getstate()
    thetas = [
        fit(example(), method="stochastic", order=order, seed=seed).theta for seed in (1, 1, 2)
    ]
    assert thetas[0] == thetas[1] != thetas[2]
    assert random.getstate() == state


@pytest.mark.parametrize("order", ["shuffle", "random"])
def test_a_batch_larger_than_the_table_is_the_whole_table(order):
    options = options_for(3, method="minibatch", batch_size=10, order=order)
    assert [sorted(K) for K in batches_of(options, 2)] == [[0, 1, 2]] * 2
