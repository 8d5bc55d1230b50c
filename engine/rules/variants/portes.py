"""Portes: the backgammon of a Tavli set, with no cube and no triple win."""

from dataclasses import replace

from engine.rules.variants.backgammon import VARIANT as BACKGAMMON

VARIANT = replace(
    BACKGAMMON,
    slug="portes",
    name="Portes",
    cube=False,
    rated=False,
    best_win=2,
    rolls_afresh=True,
    winner_starts=True,
)
