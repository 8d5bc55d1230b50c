"""In every game: Normal against Easy, Hard against Normal, and Hard against a random player."""

from argparse import ArgumentParser
from dataclasses import replace
from statistics import mean

from benchmarks.judging.intervals import margin_of_mean, wilson
from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.table import play_match
from engine.rules.rules import Goal, Rules
from engine.rules.variants import VARIANTS

#: Single games for each rung, and matches against the random player. Short games have more luck in them.
GAMES = {
    "backgammon": (150, 80),
    "nackgammon": (100, 80),
    "hypergammon": (1000, 80),
    "acey-deucey": (80, 80),
    "plakoto": (60, 80),
    "fevga": (60, 80),
}
TARGET = 0.95
LUCK_RULES = "hypergammon"


def points_won(rules: Rules, first: str, second: str, number: int) -> int:
    """What `first` gains in one match. Matches go in pairs, with the same dice and the seats swapped."""
    seat = number % 2
    names = (second, first) if seat else (first, second)
    state, _ = play_match(rules, [player(name) for name in names], seed=number // 2)
    return state.score[seat] - state.score[1 - seat]


def rung(rules: Rules, stronger: str, weaker: str, games: int, verdicts: Verdicts) -> None:
    single = replace(rules, length=1, goal=Goal.SINGLE, cube=False, crawford=False)
    points = [points_won(single, stronger, weaker, number) for number in range(games)]
    pairs = [(a + b) / 2 for a, b in zip(points[::2], points[1::2], strict=False)]
    lead, margin = mean(pairs), margin_of_mean(pairs)
    won = f"{mean(p > 0 for p in points):.0%} won, {games} games"
    figure = f"  {stronger} v {weaker}: {lead:+.2f} ± {margin:.2f} points a game, {won}"
    verdicts.judge(figure, "outside the interval", lead > margin)


def against_random(rules: Rules, matches: int, verdicts: Verdicts) -> None:
    won = sum(points_won(rules, "hard", "random", number) > 0 for number in range(matches))
    low, high = wilson(won, matches)
    figure = f"  hard v random: won {won} of {matches} 5-point matches, {low:.1%} to {high:.1%}"
    if LUCK_RULES in rules.games:
        print(figure, flush=True)
    else:
        verdicts.judge(figure, f"at least {TARGET:.0%}", won >= TARGET * matches)


def main() -> None:
    verdicts = Verdicts()
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every sample size")
    options = parser.parse_args()
    for slug in options.games:
        variant = VARIANTS[slug]
        games, matches = (round(size * options.scale) for size in GAMES[slug])
        rules = Rules((slug,), 5, cube=variant.cube, crawford=variant.cube, gammons=variant.best_win > 1)
        print(variant.name)
        for stronger, weaker in (("normal", "easy"), ("hard", "normal")):
            rung(rules, stronger, weaker, games, verdicts)
        against_random(rules, matches, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
