"""A match's terms in a line, for people."""

from engine.rules.rules import Goal, Rules
from engine.rules.variants import variant_named
from tournaments.matches.terms import Terms


def describe_terms(terms: Terms) -> str:
    """For example `Backgammon to 7 points, cube, Crawford, 12 s a move and 14 min`."""
    rules, clock = terms.rules, terms.clock
    variants = [variant_named(slug) for slug in rules.games]
    parts = [
        "/".join(variant.name for variant in variants) + _length(rules),
        rules.start and "own starting position",
        rules.cube and (f"cube up to {rules.cube_limit}" if rules.cube_limit else "cube"),
        not rules.cube and any(variant.cube for variant in variants) and "no cube",
        rules.crawford and "Crawford",
        rules.jacoby and "Jacoby",
        not rules.gammons and any(variant.best_win > 1 for variant in variants) and "no gammons",
        rules.per_checker and "a point a checker",
        clock and f"{clock.delay} s a move and {round(clock.per_point * rules.length / 60, 1):g} min",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def _length(rules: Rules) -> str:
    if rules.goal is Goal.POINTS:
        return f" to {rules.length} point{'s' * (rules.length > 1)}"
    return f", {rules.length} games" if rules.length > 1 else ", one game"
