"""Hosted matches for any test."""

import random
from dataclasses import replace
from itertools import count

from engine.notation.layout import read_layout
from engine.rules.actions import Action, Kind
from engine.rules.dice import Dice
from tests.engine.rules.players import random_action
from tests.players.factories import make_player
from tournaments.matches import selectors
from tournaments.matches.models import Match, Preset
from tournaments.matches.services import playing
from tournaments.matches.services.creation import create_match


def terms_of(preset="standard", length=None, start=None, **rules):
    terms = Preset.objects.get(slug=preset).terms(length)
    if start:
        rules["start"] = read_layout(start)
    return replace(terms, rules=replace(terms.rules, **rules).checked())


def secret_rolling(*rolls):
    """A secret whose first rolls, with no seeds, are these. Each roll asked for costs 36 times the search."""
    candidates = (number.to_bytes(32, "big") for number in count())
    return next(s for s in candidates if all(Dice(s)(n) == roll for n, roll in enumerate(rolls))).hex()


def make_match(terms=None, players=None, kind="casual", rolls=((3, 1),), ready=True, **options):
    """By default two new accounts have sat down, and seat 0 is to play 3-1."""
    match = create_match(terms or terms_of(), players or (make_player(), make_player()), kind, **options)
    Match.objects.filter(pk=match.pk).update(secret=secret_rolling(*rolls))
    for player in dict.fromkeys(match.players if ready else ()):
        if not player.is_bot:
            playing.ready(match.pk, player)
    return reload(match)


def reload(match):
    return selectors.match_by_id(match.pk)


def act(match, action=None, seat=None, rng=None):
    """Act for the seat whose turn it is: `action` is an `Action`, a kind's name, or None for any move."""
    match = reload(match)
    if isinstance(action, str):
        action = Action(Kind(action))
    action = action or random_action(match.live_state().state, rng or random.Random(match.seq), cube=False)
    player = match.players[match.to_act if seat is None else seat]
    playing.act(match.pk, player, match.seq, action.kind, lambda: action)
    return reload(match)


def play_turns(match, turns):
    """Random plays, until each side has made this many."""
    for _ in range(2 * turns):
        match = reload(match)
        match = act(act(match, "roll") if match.live_state().state.game.phase == "roll" else match)
    return match


def play_out(match, seed=0):
    """Random legal play for both seats, to the end."""
    rng = random.Random(seed)
    match = reload(match)
    while match.status != "finished":
        match = act(match, random_action(match.live_state().state, rng))
    return match


def assert_replays(match):
    match = reload(match)
    *_, (row, table) = selectors.history(match)
    assert (row.seq, table) == (match.seq, match.stored_state())
