"""Makes a stage's draw and each later Swiss round, as drafts or published."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from tournaments.brackets.models import Entry, Pairing, Stage, Tournament
from tournaments.brackets.selectors.stages import Sheet, kept_apart, sheet_of
from tournaments.brackets.selectors.standings import mean_pr
from tournaments.brackets.services.draws import qualifying
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries.seating import left_since
from tournaments.brackets.services.locking import Edit
from tournaments.formats import chain, draws, progress
from tournaments.formats import stage as pure
from tournaments.formats.repeats import broken_rules
from tournaments.formats.separating import separate
from tournaments.formats.settings import Format, Seeding, Settings, TieBreak
from tournaments.ratings.selectors import ratings_of


def draw_stage(edit: Edit, stage: Stage) -> None:
    """Raises `Impossible` if those who are left cannot play it."""
    tournament = edit.tournament
    how: dict[str, Any]
    if stage.settings.format is Format.QUALIFIER:
        stage.status = Stage.Status.RUNNING
        stage.save(update_fields=["status"])
        sheet = sheet_of(stage)
        store(edit, sheet, with_next_round(edit, sheet.facts))
        edit.changed = True
        return
    if stage.number == 1:
        facts = separate(replace(_first_draw(tournament, stage.settings), apart=kept_apart(stage)))
        what, how = f"draw.{facts.settings.seeding}", {"seed": tournament.seed}
    else:
        previous = sheet_of(tournament.stages.get(number=stage.number - 1)).facts
        facts = following_draw(tournament, previous, stage.settings)
        what, how = "draw.qualified", {"previous": stage.number - 1}
    stage.options = facts.settings.to_json()
    stage.status = Stage.Status.RUNNING if tournament.auto_publish else Stage.Status.DRAFT
    stage.save(update_fields=["options", "status"])
    empty = Sheet(stage, pure.Stage(facts.settings, (), ()), {})
    edit.log(what, stage=stage.number, entrants=len(facts.entries), **how)
    if facts.apart and any(broken_rules(facts, {fixture.key for fixture in facts.fixtures})):
        edit.note("pairing.kept_apart", round=1)
    store(edit, empty, with_next_round(edit, facts), release_of(tournament, stage))


def following_draw(
    tournament: Tournament, previous: pure.Stage, settings: Settings, seated: Collection[int] = ()
) -> pure.Stage:
    """Whoever has left the event is passed over, unless they already held a seat in this stage."""
    if previous.settings.format is Format.QUALIFIER:
        return qualifying.play_off(tournament, previous, settings, seated)
    passed_over = [entry for entry in left_since(tournament, previous) if entry not in seated]
    previous = replace(previous, withdrawn=(*previous.withdrawn, *passed_over))
    return chain.draw_next(previous, settings, _figures(tournament, previous.settings))


def with_next_round(edit: Edit, facts: pure.Stage) -> pure.Stage:
    """The facts with whatever can be paired now. The director hears of any rule that had to give way."""
    if facts.settings.format is Format.QUALIFIER:
        return qualifying.with_new_qualifiers(edit, facts)
    paired = progress.next_round(facts)
    if paired is None:
        return facts
    number = paired.fixtures[0].round
    for relaxation in paired.relaxed:
        edit.note(f"pairing.{relaxation}", round=number)
    if not facts.settings.continuous:
        edit.log("draw.round", round=number)
    return replace(facts, fixtures=facts.fixtures + paired.fixtures)


def release_of(tournament: Tournament, stage: Stage) -> str:
    """A qualifier starts as soon as it is full, with no preview."""
    at_once = tournament.auto_publish or stage.settings.format is Format.QUALIFIER
    return Pairing.Release.PUBLISHED if at_once else Pairing.Release.DRAFT


def _first_draw(tournament: Tournament, settings: Settings) -> pure.Stage:
    rows = list(tournament.entries.filter(status=Entry.Status.ENTERED).values_list("pk", "player", "seed"))
    entries, ratings = [pk for pk, _, _ in rows], None
    if settings.seeding is Seeding.MANUAL:
        seeds = {pk: seed for pk, _, seed in rows if seed is not None}
        by_lot = draws.by_lot(entries, tournament.seed) if seeds else entries
        entries = sorted(by_lot, key=lambda pk: (pk not in seeds, seeds.get(pk, 0)))
    elif settings.seeding is Seeding.RATING:
        by_player = ratings_of(player for _, player, _ in rows)
        ratings = {pk: by_player[player] for pk, player, _ in rows}
    return draws.draw(settings, entries, tournament.seed, ratings)


def _figures(tournament: Tournament, settings: Settings) -> Mapping[int, float] | None:
    return mean_pr(tournament) if TieBreak.MEAN_PR in settings.tie_breaks else None
