"""A line about each built-in board."""

DESCRIPTIONS = {
    "a-puzzle-a-day": "DragonFjord's calendar: month and day, with 8 pieces",
    "calendarium": "A calendar of month, day and weekday, with 10 pentominoes",
    "datepuzzle": "The default calendar: month, day and weekday, with 11 pieces",
    "genius-square": "Genius Square: 9 pieces on 6x6, round the 7 cells that the dice name",
    "heptiamonds": "The 24 pieces of seven triangles, in a parallelogram of 12x7",
    "hex-calendar": "Our own calendar on hexagons: month and day, with 8 pieces",
    "hexiamonds": "The 12 pieces of six triangles, in a rhombus of 6x6",
    "hexominoes": "The 35 pieces of six squares, in a staircase of 20 steps",
    "iq-puzzler-pro": "The flat board of IQ Puzzler Pro: 12 pieces on 11x5",
    "kanoodle": "The flat board of Kanoodle: 12 pieces on 11x5",
    "mutilated-chessboard": "Dominoes on a chessboard without two opposite corners: impossible",
    "pentahexes": "The 22 pieces of five hexagons, in a parallelogram of 11x10",
    "pentomino-3x20": "The 12 pentominoes in 3x20, the hardest of their rectangles",
    "pentomino-4x15": "The 12 pentominoes in 4x15",
    "pentomino-5x12": "The 12 pentominoes in 5x12",
    "pentomino-6x10": "The 12 pentominoes in 6x10",
    "pentomino-8x8": "The 12 pentominoes on a chessboard without its four centre cells",
    "tetrahexes": "The 7 pieces of four hexagons, in a parallelogram of 7x4",
    "weekday": "The common 10-piece calendar, with weekdays from Sunday",
    "weekday-monday": "The common 10-piece calendar, with weekdays from Monday",
    "y-15x15": "45 copies of the Y pentomino, in a square of 15x15",
}

# Those that people own. The page's start screen shows each one's picture over its title.
PRODUCTS = {
    "a-puzzle-a-day": "A-Puzzle-A-Day",
    "weekday": "Weekday calendar, from Sunday",
    "weekday-monday": "Weekday calendar, from Monday",
    "calendarium": "Calendarium",
    "datepuzzle": "Date puzzle, 11 pieces",
    "kanoodle": "Kanoodle",
    "iq-puzzler-pro": "IQ Puzzler Pro",
    "genius-square": "Genius Square",
    "pentomino-6x10": "Pentominoes",
}
