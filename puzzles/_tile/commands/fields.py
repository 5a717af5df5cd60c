"""Solutions and proofs as JSON. On a flat board, x counts from the leftmost cell."""

from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.rules.proofs import Proof


def answer_fields(challenge: Challenge, answer: Tiling) -> dict[str, object]:
    left = _leftmost(challenge)
    placements = [
        {"piece": piece, "cells": [(x - left, *rest) for x, *rest in cells]}
        for piece, cells in answer.placements
    ]
    return {"solution": str(answer).split("\n"), "placements": placements}


def solution_fields(challenge: Challenge, solution: Tiling) -> dict[str, object]:
    fields = answer_fields(challenge, solution)
    if challenge.lattice.dimensions == 3:
        # Flat boards start sooner without it.
        from puzzles._tile.commands.building_reports import building_fields

        fields |= building_fields(challenge, solution)
    return fields


def proof_fields(challenge: Challenge, proof: Proof) -> dict[str, object]:
    left = _leftmost(challenge)
    weights = [(x - left, *rest, weight) for (x, *rest), weight in proof.weights.items()]
    return {"proof": {"reason": proof.reason, "modulus": proof.modulus, "weights": weights}}


def _leftmost(challenge: Challenge) -> int:
    if challenge.lattice.dimensions == 3:
        return 0
    return int(min((x for x, _ in challenge.board), default=0))
