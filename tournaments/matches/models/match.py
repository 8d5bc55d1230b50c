import logging
from collections.abc import Iterable, Iterator
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from engine.rules.rules import Goal
from players.models import Player
from tournaments.matches.hosting.codec import Damaged, event_from_json, from_snapshot
from tournaments.matches.hosting.deadlines import Attendance
from tournaments.matches.hosting.instants import to_ms
from tournaments.matches.hosting.live_state import LiveState, apply_logged, new_live_state
from tournaments.matches.terms import Terms

logger = logging.getLogger(__name__)


class Match(models.Model):
    """A match's frozen terms, and a snapshot of its log. Only `services.log` changes what the log decides."""

    class Kind(models.TextChoices):
        CASUAL = "casual", _("Casual")
        SCREEN = "screen", _("One screen")
        EVENT = "event", _("Event")
        IMPORTED = "imported", _("Imported")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")

    class Ending(models.TextChoices):
        PLAYED = "played", _("Played out")
        FORFEIT = "forfeit", _("Forfeit")
        TIME = "time", _("Out of time")
        ABSENT = "absent", _("Absent")
        RULING = "ruling", _("Director's ruling")
        VOID = "void", _("Void")

    #: Left out when a player exports their data.
    PRIVATE_FIELDS = ("secret", "invite", "snapshot")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    player0 = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    player1 = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False, null=True)
    rematch_of = models.ForeignKey("self", models.SET_NULL, related_name="+", db_index=False, null=True)
    terms = models.JSONField()
    event = models.CharField(_("event"), max_length=200, blank=True)
    round = models.CharField(_("round"), max_length=200, blank=True)
    #: The dice's secret, in hex. Nothing may show it before the match is over.
    secret = models.CharField(max_length=64, editable=False)
    #: While seat 1 is open: the code that takes it.
    invite = models.CharField(max_length=32, blank=True, editable=False)
    #: A live channel that also hears of this match's score.
    channel = models.CharField(max_length=120, blank=True)
    lateness = models.BooleanField(default=False)
    patience = models.PositiveIntegerField(null=True, help_text="Seconds.")
    pace = models.PositiveSmallIntegerField(default=0, help_text="Seconds that a bot waits, for spectators.")

    snapshot = models.JSONField()
    seq = models.PositiveIntegerField(default=0)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    score0 = models.PositiveIntegerField(default=0)
    score1 = models.PositiveIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True)
    to_act = models.PositiveSmallIntegerField(null=True)
    ending = models.CharField(_("ending"), max_length=10, choices=Ending, blank=True)
    paused = models.BooleanField(default=False)
    deadline = models.DateTimeField(_("deadline"), null=True)
    #: When the waiting player's Ready lapses, unless they are seen again.
    ready_until = models.DateTimeField(null=True)
    #: The time that the players agreed on. Patience for an absent player counts from then.
    agreed_at = models.DateTimeField(null=True)
    #: When to tell whoever the match waits for, if it still does.
    nudge_at = models.DateTimeField(null=True)
    #: The service's total downtime, in milliseconds, that this match has already allowed for.
    downtime = models.BigIntegerField(default=0)
    #: The same for backward steps of the system clock.
    set_back = models.BigIntegerField(default=0, db_default=0)

    bot_due = models.DateTimeField(null=True)
    bot_failures = models.PositiveSmallIntegerField(default=0)
    bot_error = models.CharField(_("bot error"), max_length=200, blank=True)
    hinted = models.BooleanField(default=False)
    #: Imported on one player's word alone, so it is on nobody's record.
    unconfirmed = models.BooleanField(default=False)
    #: The ratings have taken in this finished match, or passed over it.
    tallied = models.BooleanField(default=False)
    #: The analysis has taken in this finished match, or passed over it.
    analysed = models.BooleanField(default=False)
    #: When to see whether guests have abandoned it.
    prune_at = models.DateTimeField(null=True)

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    changed_at = models.DateTimeField(_("changed at"))
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(
                fields=["rematch_of"], condition=Q(rematch_of__isnull=False), name="one_rematch"
            )
        ]
        indexes = [
            models.Index(fields=["player0", "-finished_at"], name="match_player0"),
            models.Index(fields=["player1", "-finished_at"], name="match_player1"),
            models.Index(
                fields=["finished_at"], condition=Q(status="finished", tallied=False), name="match_untallied"
            ),
            models.Index(
                fields=["finished_at"],
                condition=Q(status="finished", analysed=False),
                name="match_unanalysed",
            ),
            *(
                models.Index(fields=[name], condition=Q(**{f"{name}__isnull": False}), name=f"match_{name}")
                for name in ("deadline", "bot_due", "prune_at", "finished_at", "ready_until", "nudge_at")
            ),
        ]

    def __str__(self) -> str:
        return _("%(first)s v %(second)s") % {
            "first": self.player0,
            "second": self.player1 or _("an open seat"),
        }

    def get_absolute_url(self) -> str:
        return f"/matches/{self.pk}/"

    @property
    def players(self) -> tuple[Player, Player | None]:
        return self.player0, self.player1

    @property
    def score(self) -> tuple[int, int]:
        return self.score0, self.score1

    @property
    def attendance(self) -> Attendance:
        return Attendance(self.lateness, self.patience, to_ms(self.agreed_at) if self.agreed_at else 0)

    @property
    def was_played(self) -> bool:
        """It began, and ended with a result of its own, so it is no walkover or director's ruling."""
        if self.started_at is None:
            return False
        if self.ending == self.Ending.ABSENT:
            return self._was_under_way
        if self.ending == self.Ending.RULING:
            return self._was_won_on_penalties
        return self.ending in (self.Ending.PLAYED, self.Ending.FORFEIT, self.Ending.TIME)

    @property
    def _was_under_way(self) -> bool:
        return self.score != (0, 0) or self.live_state().last_move is not None

    @property
    def _was_won_on_penalties(self) -> bool:
        rules = Terms.from_json(self.terms).rules
        return rules.goal is not Goal.GAMES and max(self.score) >= rules.length

    @property
    def allows_hints(self) -> bool:
        against_bot = any(player and player.is_bot for player in self.players)
        return self.kind == self.Kind.SCREEN or (self.kind == self.Kind.CASUAL and against_bot)

    def seats_of(self, player: Player | None) -> list[int]:
        """Both seats, on one screen."""
        ids = (self.player0_id, self.player1_id)
        own = [seat for seat in (0, 1) if player and ids[seat] == player.pk]
        if own or player is None or self.kind != self.Kind.EVENT:
            return own
        return [seat for seat in (0, 1) if player in self.people_at(seat)]

    def people_at(self, seat: int) -> list[Player]:
        """Whoever may act for a seat: its player, or both of a pair."""
        player = self.players[seat]
        if player is not None and player.pk not in self._people:
            self._people[player.pk] = player.people
        return [] if player is None else self._people[player.pk]

    @cached_property
    def _people(self) -> dict[int, list[Player]]:
        """A move asks several times, and for a pair each answer would be a query."""
        return {}

    def awaited(self) -> list[Player]:
        """The people who are to act, or have yet to say that they are ready."""
        if self.paused or self.invite or self.status == self.Status.FINISHED:
            return []
        if self.status == self.Status.PLAYING:
            seats = [] if self.to_act is None else [self.to_act]
        else:
            seats = [seat for seat, ready in enumerate(self.live_state().ready) if not ready]
        return list(dict.fromkeys(each for seat in seats for each in self.people_at(seat) if each.user_id))

    def live_state(self) -> LiveState:
        """From the snapshot, or from the log if that is damaged. The next write stores a sound one."""
        try:
            return self.stored_state()
        except Damaged as error:
            logger.warning("The snapshot of match %s is damaged, so its log is replayed: %s", self.pk, error)
        live = self._opening_state()
        for _event, after in self.history(self.events.filter(seq__lte=self.seq).order_by("seq")):
            live = after
        return live

    def stored_state(self) -> LiveState:
        live = from_snapshot(Terms.from_json(self.terms), self.snapshot)
        state = live.state
        if (state.score, state.winner, state.to_act) != (self.score, self.winner, self.to_act):
            raise Damaged("It disagrees with the match's own columns.")
        return live

    def history(self, rows: Iterable["MatchEvent"]) -> Iterator[tuple["MatchEvent", LiveState]]:
        """Each of the log's rows, from its first, with the state after it."""
        live = self._opening_state()
        for row in rows:
            live = apply_logged(live, event_from_json(row.data), to_ms(row.at))
            yield row, live

    def _opening_state(self) -> LiveState:
        return new_live_state(Terms.from_json(self.terms), to_ms(self.created_at))


class MatchEvent(models.Model):
    """One line of the append-only log, which is the truth about a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="match_event_once")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.data['type']}"
