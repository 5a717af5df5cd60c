"""Which moves are blamed for a dead end."""

from puzzles._protocol.dead_ends import culprits

MOVES = dict.fromkeys("abcdefghij")


def test_one_move_that_clashes_with_several_takes_the_blame():
    blame = culprits(MOVES, lambda kept: "a" not in kept or not kept.keys() & set("cde"))
    assert blame == (["a"], True)


def test_a_glance_that_seldom_tells_still_leads_to_the_fewest():
    def is_solvable(kept):
        return "a" not in kept or not kept.keys() & set("cde")

    def at_a_glance(kept):
        return is_solvable(kept) if len(kept) > 6 else None

    assert culprits(MOVES, is_solvable, at_a_glance=at_a_glance) == (["a"], True)


def test_in_a_hurry_it_leaves_no_dead_end_and_owns_up():
    def is_solvable(kept):
        return "a" not in kept or not kept.keys() & set("cde")

    blame = culprits(MOVES, is_solvable, must_hurry=lambda: True)
    assert blame == (["c", "d", "e"], False)


def test_searches_that_cannot_tell_are_few_and_leave_no_dead_end():
    asked = []

    def is_solvable(kept):
        asked.append(kept)
        return None if kept.keys() & set("cf") else True

    assert culprits(MOVES, is_solvable) == (["c", "f"], False)
    assert len(asked) <= len(MOVES) + 3
