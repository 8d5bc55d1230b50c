"""Every order in which a roll can be played, for a board that lets a player move one die at a time."""

from typing import NamedTuple

from engine.rules.mover import Layout, Mover
from engine.rules.plays import legal_paths
from engine.rules.position import Position, Roll, Step, dice_to_play
from engine.rules.variant import Variant


class Node(NamedTuple):
    """A part-played roll. `choices` pairs each step with the index of the node that it leads to.

    A node without choices is a whole play, and `play` holds one way to make it.
    """

    choices: list[tuple[Step, int]]
    play: tuple[Step, ...] | None


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


def step_graph(variant: Variant, position: Position, roll: Roll) -> list[Node]:
    """Only steps that lead on to a legal whole play. Node 0 is the start; empty when nothing moves."""
    mover = Mover(variant, position)
    legal = legal_paths(mover, roll)
    if not legal:
        return []
    dice = dice_to_play(roll)
    unplayed = len(dice) - len(next(iter(legal.values())))
    nodes = [Node([], None)]
    seen: dict[tuple[Layout, tuple[int, ...]], int | None] = {}

    def choices(layout: Layout, left: tuple[int, ...]) -> list[tuple[Step, int]]:
        steps = (each for die in dict.fromkeys(left) for each in mover.steps(layout, die))
        reached = ((step, visit(after, without(left, step.die))) for step, after in steps)
        return [(step, index) for step, index in reached if index is not None]

    def visit(layout: Layout, left: tuple[int, ...]) -> int | None:
        if (layout, left) not in seen:
            node = Node([], legal.get(layout)) if len(left) == unplayed else Node(choices(layout, left), None)
            seen[layout, left] = len(nodes) if node.choices or node.play else None
            if node.choices or node.play:
                nodes.append(node)
        return seen[layout, left]

    nodes[0] = Node(choices(mover.start, dice), None)
    return nodes
