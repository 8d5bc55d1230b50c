"""What lies ahead for one entry, and what would follow if it left."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry, Pairing, Play, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors.pairings import has_begun, pairings_of
from tournaments.brackets.selectors.stages import current_stage, sheet_of
from tournaments.core.names import name_in_words
from tournaments.formats import prospects
from tournaments.formats import stage as pure
from tournaments.formats.records import struck_out
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format


def current_entry(entries: Iterable[Entry]) -> Entry | None:
    """Of one player's entries in an event, the one that is in, or else the latest."""
    return max(entries, key=lambda entry: (not entry.is_out, entry.number), default=None)


def is_knocked_out(entry: Entry) -> bool:
    """Has no match to come in an event that goes on, and so nothing to withdraw from."""
    stage = current_stage(entry.tournament)
    if entry.status != Entry.Status.ENTERED or stage is None or not stage.is_public:
        return False
    facts = sheet_of(stage, drafts=False).facts
    return prospects.is_knocked_out(facts, resolve(facts).values(), entry.pk)


def placement(entry: Entry) -> str:
    """Where a latecomer has just been put, and whose bye that took."""
    stage = current_stage(entry.tournament)
    pairing = _to_play(entry).order_by("round").first()
    if entry.bought_round:
        bought = {"entry": entry, "round": entry.bought_round}
        return _("%(entry)s has a seat in round %(round)s of the play-off.") % bought
    if stage is not None and stage.settings.format is Format.QUALIFIER:
        return _("%(entry)s is in the next qualifier, which starts when it is full.") % {"entry": entry}
    if stage is None or not stage.is_public:
        return _("%(entry)s will be in the draw.") % {"entry": entry}
    if pairing is None or len(pairing.entries) < 2:
        return _("%(entry)s is in, and does not have an opponent yet.") % {"entry": entry}
    names = {"entry": entry, "opponent": _opponent(pairing, entry), "round": name_in_words(pairing.title)}
    if stage.settings.format.is_knockout or stage.settings.format.is_swiss:
        return _("%(entry)s plays %(opponent)s (%(round)s), who no longer has a bye.") % names
    return _("%(entry)s plays everyone in their group, and first %(opponent)s (%(round)s).") % names


def effects_of_leaving(entry: Entry) -> list[str]:
    """What a withdrawal or a disqualification would do, a sentence for each thing."""
    tournament, stage = entry.tournament, current_stage(entry.tournament)
    if entry.status != Entry.Status.ENTERED or tournament.status == Tournament.Status.FINISHED:
        return []
    if stage is None or (stage.number == 1 and not stage.is_public):
        return [_("The place goes to the waiting list, if there is one.")]
    if not stage.is_public:
        return [_("If %(entry)s has qualified, the next player takes the place.") % {"entry": entry}]
    facts, begun = sheet_of(stage).facts, list(_to_play(entry).filter(has_begun()).distinct())
    effects = [_conceded(pairing, entry) for pairing in begun]
    if entry.pk in facts.seats and _would_be_struck(facts, entry):
        return [*effects, _("Under half the matches are played, so they all leave the table.")]
    others = _to_play(entry).exclude(pk__in=[pairing.pk for pairing in begun])
    effects += [_given_up(pairing, entry, facts.settings.format.is_knockout) for pairing in others]
    return [*effects, _("Results so far stand.")]


def _to_play(entry: Entry) -> PairingQuerySet:
    undecided = pairings_of(entry).published().filter(status__in=(Pairing.Status.WAITING, *Pairing.OPEN))
    return undecided.select_related("entry0__player", "entry1__player")


def _opponent(pairing: Pairing, entry: Entry) -> Entry | None:
    return next((other for other in pairing.entries if other.pk != entry.pk), None)


def _would_be_struck(facts: pure.Stage, entry: Entry) -> bool:
    without = replace(facts, withdrawn=(*facts.withdrawn, entry.pk))
    return entry.pk in struck_out(without, resolve(without).values())


def _conceded(pairing: Pairing, entry: Entry) -> str:
    names = {"opponent": _opponent(pairing, entry), "round": name_in_words(pairing.title)}
    if pairing.is_encounter:
        return _("%(opponent)s wins the boards that are still to be decided (%(round)s).") % names
    if pairing.play == Play.HOSTED:
        return _("%(opponent)s wins the match under way by forfeit (%(round)s).") % names
    return _("%(opponent)s wins the match under way by walkover (%(round)s).") % names


def _given_up(pairing: Pairing, entry: Entry, is_knockout: bool) -> str:
    names = {"opponent": _opponent(pairing, entry), "round": name_in_words(pairing.title)}
    if names["opponent"] is None:
        return _("The next opponent gets a bye (%(round)s).") % names
    if is_knockout:
        return _("%(opponent)s gets a bye (%(round)s).") % names
    return _("%(opponent)s gets a walkover (%(round)s).") % names


def missed_check_in(entry: Entry) -> bool:
    """Was left out of the draw for not being there, and did not leave by choice."""
    tournament = entry.tournament
    return (
        tournament.check_in
        and entry.status == Entry.Status.WITHDRAWN
        and not any(entry.pk in stage.seats for stage in tournament.stages.all())
        and not tournament.audit.filter(action="withdraw", actor=entry.player.user_id).exists()
    )
