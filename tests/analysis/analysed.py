"""Finished matches with their analyses, made in this process and at a glance."""

from random import Random

from engine.bots.player import choose_action
from tests.matches.factories import act, make_match, terms_of
from tournaments.analysis import report
from tournaments.analysis.models import Analysis
from tournaments.matches.models import Match
from tournaments.matches.selectors import numbered_events
from tournaments.matches.terms import Terms


def analysed(match):
    """As a release without summaries stored it."""
    built = report.build(Terms.from_json(match.terms).rules, numbered_events(match), 0)
    totals = {
        f"{name}{n}": seat[name] for n, seat in enumerate(built["seats"]) for name in ("loss", "decisions")
    }
    Analysis.objects.update_or_create({"status": "done", "report": built, **totals}, match=match)
    Match.objects.filter(pk=match.pk).update(analysed=True)
    return built


def loose_match(players, length=1):
    match, rng = make_match(terms_of(length=length), players), Random(1)
    while match.status != "finished":
        match = act(match, choose_action("easy", match.live_state().state, rng))
    return match, analysed(match)
