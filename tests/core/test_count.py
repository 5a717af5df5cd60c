"""A Count as a number, and as a pair."""

import operator
import pickle

import pytest

from puzzles import Count, InputError, fold

COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
ARITHMETIC = (
    operator.add,
    operator.sub,
    operator.mul,
    operator.truediv,
    operator.floordiv,
    operator.mod,
)


def test_a_complete_count_converts_to_its_number():
    count = fold.count(fold.parse("AA\n..\nBC"))
    assert count == 2
    assert (int(count), float(count), list(range(count))) == (2, 2.0, [0, 1])
    assert count in {1, 2}
    assert (sum([count, count]), count // 2, count % 2) == (4, 1, 0)
    assert (f"{Count(2339):,}", f"{count}") == ("2,339", str(count))


@pytest.mark.parametrize("operation", COMPARISONS + ARITHMETIC)
@pytest.mark.parametrize("number", [3, 4, 4.0, 4.5, 5])
def test_a_complete_count_acts_as_its_number(operation, number):
    assert operation(Count(4), number) == operation(4, number)
    assert operation(number, Count(4)) == operation(number, 4)
    assert operation(Count(4), Count(5)) == operation(4, 5)


@pytest.mark.parametrize("compare", COMPARISONS)
@pytest.mark.parametrize("number", [3, 4, 5])
def test_an_incomplete_count_answers_only_what_it_knows(compare, number):
    count = Count(4, complete=False)
    possible = {compare(total, number) for total in range(4, 10)}
    if len(possible) == 1:
        assert {compare(count, number)} == possible
    else:
        with pytest.raises(InputError, match="4 or more"):
            compare(count, number)


@pytest.mark.parametrize(
    "use", [int, float, range, lambda n: n + 1, lambda n: 2 * n, "{:,}".format]
)
def test_an_incomplete_count_does_not_pass_for_the_total(use):
    with pytest.raises(InputError, match=r"use \.solutions"):
        use(Count(4, complete=False))


@pytest.mark.parametrize("complete", [True, False])
def test_a_count_is_still_a_pair(complete):
    count = Count(4, complete)
    assert [*count] == [count.solutions, count.complete] == [4, complete]
    assert count == (4, complete) == pickle.loads(pickle.dumps(count))
    assert all(count != other for other in (Count(4, not complete), (4,), None, "4"))
    assert len({count, Count(4, complete), Count(4, not complete)}) == 2
    assert sorted([Count(5), count, Count(0)]) == [Count(0), count, Count(5)]
    assert (bool(count), bool(Count(0))) == (True, False)
