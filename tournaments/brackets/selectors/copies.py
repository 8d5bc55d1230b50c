"""The copies of presets that an event holds. They outlast any change to the presets themselves."""

from collections.abc import Iterator

from engine.rules.rules import Goal
from tournaments.brackets.models import Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.matches.models import Preset
from tournaments.matches.terms import Terms


def copies_in(tournament: Tournament) -> dict[str, Terms]:
    """By slug, each at the preset's own length. A form offers these beside the site's presets."""
    uses = list(_uses(tournament))
    lengths = {
        preset.slug: preset.terms().rules.length
        for preset in Preset.objects.filter(slug__in=[terms.preset for terms, _ in uses])
    }
    copies = {terms.preset: terms for terms, has_own_length in uses if has_own_length}
    for terms, _ in uses:
        # Every use gives another length, so the preset's own was never stored.
        length = lengths.get(terms.preset) if terms.rules.goal is Goal.POINTS else None
        copies.setdefault(terms.preset, terms.with_length(length))
    if (
        uses
        and tournament.preset not in copies
        and not Preset.objects.filter(slug=tournament.preset).exists()
    ):
        copies[tournament.preset] = uses[0][0]  # no round is played to it, and it must not stop a save
    return copies


def _uses(tournament: Tournament) -> Iterator[tuple[Terms, bool]]:
    """Each place that names a preset, and whether it leaves the length to the preset."""
    for stage in tournament.stages.all():
        schedule = Schedule.from_json(stage.schedule)
        inherits_length = "preset" not in schedule.asked and tournament.length is not None
        yield schedule.usual, "length" not in schedule.asked and not inherits_length
        for rule, asked in zip(schedule.rounds, schedule.asked.get("by_round", ()), strict=True):
            if asked.get("preset"):
                yield rule.terms, asked.get("length") is None


def events_using(slug: str) -> list[Tournament]:
    """Those that hold a copy of this preset and are not over."""
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED).prefetch_related("stages")
    return [each for each in unfinished.order_by("name") if any(t.preset == slug for t, _ in _uses(each))]
