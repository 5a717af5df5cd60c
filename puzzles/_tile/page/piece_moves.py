"""The state that follows a gesture on the pieces, flat or solid."""

import dataclasses

from puzzles._protocol.position import Gesture, Outcome
from puzzles._tile.page.building_steps import BuildingSteps
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.settings import Passing, with_passing, with_preferences
from puzzles._tile.page.solid_pieces import SolidPieces, turned_by


def on_flat_board(game: SavedTiling, gesture: Gesture) -> Outcome:
    change = game.pieces.after(gesture)
    if not change:
        return game.without_item(gesture, "piece")
    state = game.state
    if change.laid != game.pieces.laid:
        state = game.answered(game.tiling(change.laid))
    preferences = game.settings.preferences
    preferences = dataclasses.replace(preferences, poses={**preferences.poses, **change.poses})
    return Outcome(with_preferences(state, preferences), change.notice, select=change.select)


def in_solid(
    game: SavedTiling, building: BuildingSteps, solid: SolidPieces, gesture: Gesture
) -> Outcome:
    """Only laying a piece and taking one off are steps to undo."""
    if outcome := building.respond(gesture):
        return outcome
    if turned := turned_by(gesture, solid.sheet, game.state):
        return Outcome(turned, effect="look")
    change = solid.after(gesture)
    if not change:
        return Outcome(game.state, effect="look")
    hand = change.passing
    if change.laid == solid.laid:
        return Outcome(with_passing(game.state, hand), change.notice, effect="look")
    state = game.answered(game.tiling(change.laid))
    state = with_passing(state, Passing(hand.held, hand.chosen))
    return Outcome(state, None if game.at(state).is_won() else change.notice)
