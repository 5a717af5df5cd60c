"""The benchmark's teaching search: no choice of its rules may change an answer."""

from random import Random

import pytest

from bench.fillit_ladder import RULES, FileSet, built, drawn, measured, teaching_rung
from puzzles import fillit
from tests.support import posix_only

pytestmark = posix_only

_RANDOM = Random(1)
FILES = FileSet(
    "small",
    [
        *drawn(_RANDOM, 36, range(1, 10), [19]),
        *drawn(_RANDOM, 16, range(4, 8), [1, 2, 3]),
        fillit.Challenge([fillit.SHAPES[2]] * 9),  # No gap is left, and no piece: all zeros.
    ],
    cap=60,
)


@pytest.fixture(scope="module")
def nodes_with(tmp_path_factory):
    """`measured` ends the run at a wrong answer."""
    folder = tmp_path_factory.mktemp("ladder")

    def nodes(*rules):
        effort = measured(built(teaching_rung("", rules), folder), FILES)
        assert effort.finished == len(FILES.challenges)
        return effort.nodes

    return nodes


def test_each_rung_is_right_and_visits_fewer_nodes_than_the_one_below(nodes_with):
    nodes = [nodes_with(*list(RULES)[:count]) for count in range(len(RULES) + 1)]
    assert nodes == sorted(set(nodes), reverse=True)


def test_the_rules_are_right_in_piece_order_too(nodes_with):
    rules = ("TWINS", "DEAD_CELLS", "FAILURES", "COLOURS")
    assert 10 * nodes_with(*rules) < nodes_with("FAILURES")
