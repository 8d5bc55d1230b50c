"""Standings and pairings as CSV that is safe to open in a spreadsheet."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.formats.names import group_name
from tournaments.formats.settings import TieBreak
from tournaments.public.display.grids import stage_standings
from tournaments.public.display.recent import read_event
from tournaments.public.views.frame import asked_stage, shared_event_page

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
_FORMULA_STARTS = ("=", "+", "-", "@")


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
    heading = [_("Rank"), _("Name"), _("Wins"), _("Losses"), *(each.label for each in tie_breaks)]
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
                *(row.decided_by, row.note, group_name(row.group) if in_groups else ""),
                event.entries[row.entry].status,
                *([row.points] if has_points else []),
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
                *(stage.row.number, card.number, card.stored.title, card.stored.table),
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


def as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running text as a formula. Numbers stay numbers."""
    if not isinstance(cell, str):
        return cell
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula or cell.startswith(("\t", "\r", "\n")) else cell


def download(name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(BOM, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    writer.writerows([as_text(cell) for cell in row] for row in rows)
    return response
