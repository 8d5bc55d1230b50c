"""Standings and pairings as CSV."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.brackets.models import Sides
from tournaments.core.names import name_in_words
from tournaments.core.spreadsheets import download
from tournaments.formats.names import group_name
from tournaments.formats.settings import TieBreak
from tournaments.public.display.grids import stage_standings
from tournaments.public.display.recent import read_event
from tournaments.public.views.frame import asked_stage, shared_event_page


@require_safe
@shared_event_page
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    stage = asked_stage(request, event)
    rows = stage_standings(event, stage) if stage else [line.standing for line in event.standings]
    source = stage or (event.stages[0] if len(event.stages) == 1 else None)
    tie_breaks = (
        [each for each in source.settings.tie_breaks if each is not TieBreak.MEAN_PR] if source else []
    )
    in_groups = any(each.settings.groups > 1 for each in ([stage] if stage else event.stages))
    has_points = bool(source and source.settings.scoring)
    has_teams = event.tournament.sides == Sides.TEAM
    heading = [
        _("Rank"),
        _("Name"),
        _("Wins"),
        _("Losses"),
        *(name_in_words(each.label) for each in tie_breaks),
    ]
    return download(
        f"{slug}-standings.csv",
        [
            *heading,
            _("Mean PR"),
            _("Decided by"),
            _("Note"),
            _("Group"),
            _("Status"),
            *([_("Points")] if has_points else []),
            *([_("Draws"), _("Boards")] if has_teams else []),
        ],
        (
            [
                *(
                    None if row.disqualified else row.rank,
                    event.entries[row.entry].label,
                    row.wins,
                    row.losses,
                ),
                *(row.figures.get(each) for each in tie_breaks),
                round(event.mean_pr[row.entry], 2) if row.entry in event.mean_pr else None,
                *map(name_in_words, (row.decided_by, row.note, group_name(row.group) if in_groups else "")),
                event.entries[row.entry].status,
                *([row.points] if has_points else []),
                *([row.draws, row.scored] if has_teams else []),
            ]
            for row in rows
        ),
    )


@require_safe
@shared_event_page
def pairings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    """The scores have a column each, since a spreadsheet reads "7-3" as a date."""
    return download(
        f"{slug}-pairings.csv",
        [
            _("Stage"),
            _("Match"),
            _("Round"),
            _("Table"),
            _("Player 1"),
            _("Player 2"),
            _("Score 1"),
            _("Score 2"),
            _("Winner"),
            _("Status"),
        ],
        (
            [
                *(stage.row.number, card.number, name_in_words(card.stored.title), card.stored.table),
                *(line.label for line in card.lines),
                *(card.pairing.score or (None, None)),
                card.winner.label if card.winner else "",
                card.remark.lower() or card.stored.status,
            ]
            for stage in read_event(slug).stages
            for card in stage.cards.values()
            if not all(card.pairing.byes)
        ),
    )
