"""Analyses a finished match, once, however often the task is delivered."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from engine.rules.codec import Json
from engine.rules.events import Moved
from tournaments.analysis import child, report, summary
from tournaments.analysis.models import Analysis
from tournaments.core import live, queue
from tournaments.matches.models import Match
from tournaments.matches.selectors import matches, numbered_events
from tournaments.matches.services.news import tell_players
from tournaments.matches.terms import Terms

logger = logging.getLogger(__name__)

ANALYSE_MATCH = "analysis.analyse_match"
ATTEMPTS = 3
#: How long a worker may take before another has a go: a start, and a share for each event.
CLAIM, CLAIM_PER_EVENT = timedelta(seconds=30), timedelta(seconds=0.1)


def analyse(match_id: int) -> None:
    """The thinking happens outside any transaction. After a failure the sweeper brings the match back."""
    analysis = _claim(match_id)
    if analysis is None:
        return
    match = analysis.match
    rules, log = Terms.from_json(match.terms).rules, numbered_events(match)
    if not any(isinstance(event, Moved) for _, event in log):
        _finish(match, built := report.build(rules, [], 0), summary.build(rules, [], built))
        return
    try:
        built = child.build_report(rules, log, _depth(analysis))
        _finish(match, built, summary.build(rules, log, built))
    except child.ReportFailed as error:
        logger.error("Analysing match %s failed: %s", match_id, error)
        Analysis.objects.filter(pk=match_id).update(error=str(error).splitlines()[-1][:200])


@transaction.atomic
def analyse_again(match_id: int) -> None:
    """Throw away an analysis and queue a new one, as after a failure or an upgrade."""
    _tell_apps_above(match_id)
    Match.objects.filter(pk=match_id).update(analysed=False)
    Analysis.objects.filter(pk=match_id).delete()
    queue.enqueue(ANALYSE_MATCH, match_id)


def _depth(analysis: Analysis) -> int:
    """A glance will do for a match between two bots, and for a last try at one that may be too long."""
    among_bots = all(player and player.is_bot for player in analysis.match.players)
    return 0 if among_bots or analysis.attempts == ATTEMPTS else 1


@transaction.atomic
def _claim(match_id: int) -> Analysis | None:
    waiting = matches().filter(pk=match_id, status=Match.Status.FINISHED, analysed=False)
    match = waiting.select_for_update(of=["self"], no_key=True).first()
    if match is None:
        return None
    now = timezone.now()
    analysis, _ = Analysis.objects.get_or_create(match=match)
    if analysis.claimed_until and analysis.claimed_until > now:
        return None
    if analysis.status == Analysis.Status.DONE:
        _close(match)
        return None
    if analysis.attempts >= ATTEMPTS:
        _close(match, status=Analysis.Status.FAILED)
        return None
    analysis.attempts += 1
    analysis.claimed_until = now + CLAIM + CLAIM_PER_EVENT * match.seq
    analysis.save(update_fields=["attempts", "claimed_until"])
    analysis.match = match
    return analysis


@transaction.atomic
def _finish(match: Match, built: Json, summed: Json) -> None:
    totals = {
        f"{name}{n}": seat[name] for n, seat in enumerate(built["seats"]) for name in ("loss", "decisions")
    }
    _tell_apps_above(match.pk)
    _close(match, status=Analysis.Status.DONE, report=built, summary=summed, error="", **totals)


def _tell_apps_above(match_id: int) -> None:
    """Before the match is written, since an event is locked before its matches."""
    for step in settings.ANALYSIS_CHANGING_STEPS:
        import_string(step)(match_id)


def _close(match: Match, **columns: object) -> None:
    Match.objects.filter(pk=match.pk).update(analysed=True)
    Analysis.objects.filter(pk=match.pk).update(claimed_until=None, **columns)
    tell_players(match)
    if match.channel:
        live.publish(match.channel, {"type": "changed"})
