"""Ways into an event: in time, from the waiting list, late, or for a second try."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Entry, Sides, Stage, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.outlook import current_entry
from tournaments.brackets.selectors.qualifiers import qualifying_stage
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.specs import check_bots
from tournaments.brackets.services.entries import (
    admission,
    leaving,
    namesakes,
    people,
    proxies,
    qualifying,
    seating,
    sides,
)
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.phrases import phrase
from tournaments.core.folding import fold
from tournaments.core.refusals import Conflict, Forbidden, Invalid, invalid
from tournaments.formats.prospects import is_out_of_title
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import MAX_FIELD

#: Entries of every status, the waiting list and leavers included.
MAX_ENTRIES = 2 * MAX_FIELD


@dataclass(frozen=True, slots=True)
class Entrant:
    """Exactly one of a known player, the name of someone with no account, and a bot's level.

    A pair or a team has `members` instead, and `name` is its own.
    """

    player: Player | None = None
    name: str = ""
    bot: str = ""
    seed: int | None = None
    #: The name is someone new, even if a member of the club has it.
    is_new: bool = False
    members: Sequence["Entrant"] = ()
    #: Buys a seat in this round of the play-off that follows qualifiers.
    bought_round: int | None = None


def enter(actor: User, tournament: Tournament, entrant: Entrant, undo: Collection[int] = ()) -> Entry:
    """An organiser enters anyone, even late. A player enters themself, while registration is open."""
    with lock_event(tournament.pk, actor) as edit:
        if edit.role is not Role.OWNER:
            _check_self_entry(edit, entrant)
        return _enter(edit, [entrant], undo)[0]


def enter_many(
    actor: User, tournament: Tournament, entrants: Sequence[Entrant], undo: Collection[int] = ()
) -> list[Entry]:
    """In the order given; all of them or none."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        return _enter(edit, entrants, undo)


def admit(actor: User, entry: Entry, undo: Collection[int] = ()) -> Entry:
    """Take an entry off the waiting list, out of turn and over the cap if need be."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        entry = edit.entry(entry)
        edit.require_unfinished()
        if entry.status != Entry.Status.WAITING:
            raise Conflict(_("%(entry)s is not on the waiting list.") % {"entry": entry})
        seating.check_room(edit.tournament, 1)
        admission.check_allowed(edit.tournament, [entry.player])
        what = "application.approved" if entry.awaits_approval else "admit.by_hand"
        entry.status, entry.awaits_approval = Entry.Status.ENTERED, False
        entry.save(update_fields=["status", "awaits_approval"])
        seating.seat_late(edit, entry, undo)
        people.enrol(edit.tournament, [entry.player], actor)
        edit.log(what, entry=entry)
        return entry


def re_enter(actor: User, entry: Entry, undo: Collection[int] = (), bought_round: int | None = None) -> Entry:
    """A new entry for a player who is out of the running. The old one gives up any consolation seat."""
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        edit.require_unfinished()
        admission.check_allowed(edit.tournament, [entry.player])
        stage = qualifying_stage(edit.tournament)
        if bought_round is not None:
            qualifying.check_purchase(edit, stage, bought_round)
        if stage is None:
            _give_up(edit, entry)
        else:
            _check_room_for(edit, 1)
            qualifying.check_another_go(edit, stage, entry.player, bought_round is not None)
            if edit.role is not Role.OWNER and not _has_had_a_go(edit, stage, entry.player):
                raise Forbidden(_("Ask the director to let you back in."))
        if entry.player.is_side:
            sides.check_members(edit.tournament, entry.player.people, entry.player)
        number = numbers_used(edit.tournament)[entry.player_id] + 1
        again = Entry.objects.create(
            tournament=edit.tournament,
            player=entry.player,
            number=number,
            namesake=entry.namesake,
            checked_in=True,
            bought_round=bought_round,
        )
        seating.seat_late(edit, again, undo)
        proxies.take_as_accepted(edit, entry)
        proxies.record(edit, [again])
        edit.log("re_enter", entry=entry, again=_listed(again))
        return again


def _give_up(edit: Edit, entry: Entry) -> None:
    if edit.role is not Role.OWNER and entry.number > edit.tournament.re_entries:
        raise Forbidden(_("You have no re-entries left in this event. Ask the director."))
    sheet = seating.live_sheet(edit)
    if (
        sheet is None
        or entry.status != Entry.Status.ENTERED
        or not is_out_of_title(sheet.facts, resolve(sheet.facts).values(), entry.pk)
    ):
        raise Conflict(_("Only a player who has been knocked out can re-enter."), "still_in")
    seating.store_sparing_play(edit, sheet, leaving.without(sheet.facts, entry))
    Entry.objects.filter(pk=entry.pk).update(status=Entry.Status.WITHDRAWN)


def players_for(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Player]:
    """Makes a player for each new name, so call it inside a transaction."""
    for entrant in entrants:
        sides.check_kind(tournament, bool(entrant.members))
    if tournament.sides == Sides.SINGLE:
        return _singles(tournament, entrants)
    for entrant in entrants:
        check_seed(entrant.seed)
        if entrant.player or entrant.bot:
            raise Invalid(_("Give a pair or a team its 'members', and not a 'player' or a 'bot'."))
    squads = [_singles(tournament, entrant.members) for entrant in entrants]
    if len({person for squad in squads for person in squad}) < sum(map(len, squads)):
        raise invalid("members", _("Somebody is named twice."))
    return [sides.create(tournament, each.name, squad) for each, squad in zip(entrants, squads, strict=True)]


def people_for(tournament: Tournament, members: Sequence[Entrant], known: Sequence[Player]) -> list[Player]:
    """A side's new members. Those who are `known` as its present ones stay, and answer to their names."""
    by_name = {fold(person.name): person for person in known}
    found = [each.player if each.player in known else by_name.get(fold(each.name)) for each in members]
    others = iter(_singles(tournament, [e for e, person in zip(members, found, strict=True) if not person]))
    return [person or next(others) for person in found]


def _singles(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Player]:
    for entrant in entrants:
        _check_entrant(entrant)
    members = iter(people.recognised(tournament, [e.name for e in entrants if e.name and not e.is_new]))
    entrants = [
        replace(each, player=member, name="")
        if each.name and not each.is_new and (member := next(members))
        else each
        for each in entrants
    ]
    admission.check_allowed(tournament, [each.player for each in entrants if each.player])
    levels = {each.player.bot_level if each.player else each.bot for each in entrants} - {""}
    if levels:
        check_bots(levels, [Schedule.from_json(stage.schedule) for stage in tournament.stages.all()], "bot")
    bots = {
        player.bot_level: player
        for player in Player.objects.filter(username__in=[f"bot-{x}" for x in levels])
    }
    named = iter(people.create(tournament, (each.name for each in entrants if each.name)))
    return [each.player or (bots[each.bot] if each.bot else next(named)) for each in entrants]


def numbers_used(tournament: Tournament) -> Counter[int]:
    """The highest entry number of each player, by id."""
    return Counter(dict(tournament.entries.order_by("number").values_list("player", "number")))


def check_seed(seed: object) -> None:
    if seed is not None and (type(seed) is not int or not 1 <= seed <= MAX_FIELD):
        raise invalid(
            "seed", _("A seed is a whole number from 1 to %(most)s.") % {"most": intcomma(MAX_FIELD)}
        )


def _check_entrant(entrant: Entrant) -> None:
    if [bool(entrant.player), bool(entrant.name), bool(entrant.bot)].count(True) != 1:
        raise Invalid(_("Give exactly one of 'player', 'name' and 'bot'."))
    if entrant.player and (entrant.player.is_guest or entrant.player.is_closed):
        raise invalid("player", _("A guest or a closed account cannot enter an event."))
    if entrant.player and entrant.player.merged_into_id:
        raise invalid("player", _("That record has been merged into another. Choose the player again."))
    check_seed(entrant.seed)


def _check_self_entry(edit: Edit, entrant: Entrant) -> None:
    assert edit.actor is not None
    answering = entrant.members[: 2 if edit.tournament.sides == Sides.PAIR else 1] or [entrant]
    is_own = any(each.player and each.player.user_id == edit.actor.pk for each in answering)
    if not is_own and entrant.members:
        raise Forbidden(
            _("A pair is entered by one of its two, and a team by its captain, who is named first.")
        )
    if not is_own or entrant.seed is not None:
        raise Forbidden(_("Only the event's organiser can enter or seed others."))
    if edit.actor.is_guest:
        raise Forbidden(_("Create an account to enter an event."))
    if not edit.tournament.registration_open:
        raise Forbidden(_("The organiser takes the entries for this event."), "registration_closed")
    if edit.tournament.status == Tournament.Status.OPEN:
        return
    if qualifying_stage(edit.tournament) is None:
        raise Conflict(_("The event has started. Ask the director for a late entry."), "started")
    _check_room_for(edit, 1)


def _check_room_for(edit: Edit, more: int) -> None:
    """Qualifiers take entries as they run, so the capacity binds a player then too."""
    seating.check_room(edit.tournament, more)
    if edit.role is not Role.OWNER and seating.free_places(edit.tournament) < more:
        raise Conflict(_("The event is full. Ask the director."), "full")


def _enter(edit: Edit, entrants: Sequence[Entrant], undo: Collection[int]) -> list[Entry]:
    edit.require_unfinished()
    tournament, used = edit.tournament, numbers_used(edit.tournament)
    is_late = tournament.status == Tournament.Status.RUNNING
    if is_late or tournament.capacity is None:
        seating.check_room(tournament, len(entrants))
    if used.total() + len(entrants) > MAX_ENTRIES:
        raise Conflict(_("The event and its waiting list are full."), "full")
    entries: list[Entry] = []
    stage = qualifying_stage(tournament)
    for entrant, player in zip(entrants, players_for(tournament, entrants), strict=True):
        if entrant.bought_round is not None:
            qualifying.check_purchase(edit, stage, entrant.bought_round)
        is_known = used[player.pk] and not player.is_bot
        if is_known and not (stage and _goes_again(edit, stage, entrant, player, entries)):
            entries.append(_come_back(edit, player, undo))
        else:
            used[player.pk] += 1
            entry = Entry(tournament=tournament, player=player, number=used[player.pk], seed=entrant.seed)
            entry.checked_in = is_late or player.is_bot
            entry.awaits_approval = not is_known and admission.must_apply(edit, player)
            entry.bought_round = entrant.bought_round
            entries.append(entry)
    _add(edit, [entry for entry in entries if entry.pk is None], is_late, undo)
    people.enrol(tournament, [entry.player for entry in entries if not entry.awaits_approval], edit.actor)
    return entries


def _goes_again(edit: Edit, stage: Stage, entrant: Entrant, player: Player, batch: Sequence[Entry]) -> bool:
    """Entering qualifiers again makes another entry, unless an earlier one was withdrawn before it played."""
    buys = entrant.bought_round is not None
    if any(entry.player == player for entry in batch):
        return False
    if not buys and not _has_had_a_go(edit, stage, player):
        return False
    qualifying.check_another_go(edit, stage, player, buys)
    return True


def _has_had_a_go(edit: Edit, stage: Stage, player: Player) -> bool:
    theirs = edit.tournament.entries.filter(player=player)
    return any(each.pk in stage.seats or each.bought_round for each in theirs)


def _listed(entry: Entry) -> object:
    if entry.bought_round:
        return phrase("entry.bought", entry=entry, round=entry.bought_round)
    return phrase("entry.waiting", entry=entry) if entry.status == Entry.Status.WAITING else entry


def _come_back(edit: Edit, player: Player, undo: Collection[int]) -> Entry:
    entry = current_entry(edit.tournament.entries.filter(player=player).select_related("player"))
    if entry is None or entry.status != Entry.Status.WITHDRAWN:
        if entry and entry.is_out:
            raise Conflict(
                _("%(player)s was disqualified from this event.") % {"player": player}, "already_entered"
            )
        raise Conflict(
            _("%(player)s has already entered this event.") % {"player": player}, "already_entered"
        )
    return leaving.bring_back(edit, entry, undo=undo)


def _add(edit: Edit, entries: Sequence[Entry], is_late: bool, undo: Collection[int]) -> None:
    if not entries:
        return
    is_application = entries[0].awaits_approval  # a player enters nobody but themself
    is_late = is_late and not is_application
    for entry in [] if is_late else entries[0 if is_application else seating.free_places(edit.tournament) :]:
        entry.status = Entry.Status.WAITING
    Entry.objects.bulk_create(entries, batch_size=500)
    namesakes.renumber(edit, entries)
    proxies.record(edit, entries)
    for entry in entries if is_late else []:
        seating.seat_late(edit, entry, undo)
    if is_application:
        edit.log("application.made", entry=entries[0])
        return
    edit.log("late_entry" if is_late else "enter", entries=map(_listed, entries))
