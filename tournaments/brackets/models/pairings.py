from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player, User
from tournaments.brackets.audit import reasons
from tournaments.brackets.audit.sentences import PHRASES
from tournaments.brackets.models.entries import Entry
from tournaments.brackets.models.tournaments import Play, Stage, Tournament
from tournaments.core.names import name_in_words
from tournaments.matches.models import Match


class PairingQuerySet(models.QuerySet["Pairing"]):
    def current(self) -> "PairingQuerySet":
        """Published or in a draft: all that the director sees."""
        return self.exclude(release=Pairing.Release.RETIRED)

    def published(self) -> "PairingQuerySet":
        return self.filter(release=Pairing.Release.PUBLISHED)

    def drafts(self) -> "PairingQuerySet":
        return self.filter(release=Pairing.Release.DRAFT)

    def open(self) -> "PairingQuerySet":
        """Both players are known and there is no result yet."""
        return self.published().filter(status__in=Pairing.OPEN)

    def hosted_now(self) -> "PairingQuerySet":
        """Open, with a match. As a range, an index finds these without reading those at real boards."""
        return self.open().filter(match__gt=0)


class Scored:
    """For a row with the points of each seat."""

    score0: Any
    score1: Any

    @property
    def score(self) -> tuple[int, int] | None:
        return None if self.score0 is None or self.score1 is None else (self.score0, self.score1)

    @property
    def winning_score(self) -> str:
        """As it is said: the winner's points first."""
        return "–".join(map(str, sorted(self.score or (), reverse=True)))


class Pairing(Scored, models.Model):
    """One fixture of a stage, and where it stands."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        BYE = "bye", _("Bye")
        VOID = "void", _("Void")

    class Release(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")  # replaced by a redraw or a correction, and kept for the record

    OPEN = (Status.READY, Status.PLAYING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pairings")
    release = models.CharField(max_length=10, choices=Release, default=Release.DRAFT)

    #: `formats.fixtures.Fixture`, as JSON. The columns below it repeat what queries need.
    fixture = models.JSONField()
    position = models.PositiveIntegerField()
    key = models.CharField(max_length=24)
    section = models.CharField(max_length=12)
    group = models.PositiveSmallIntegerField(default=0)
    round = models.PositiveSmallIntegerField()
    #: The keys of the fixtures that fill each seat, if any do.
    feeder0 = models.CharField(max_length=24, null=True, blank=True)  # noqa: DJ001
    feeder1 = models.CharField(max_length=24, null=True, blank=True)  # noqa: DJ001
    title = models.CharField(max_length=60, help_text=_("Such as “Semi-final” or “Group B, round 3”."))

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    entry0 = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    entry1 = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    score0 = models.PositiveSmallIntegerField(null=True, blank=True)
    score1 = models.PositiveSmallIntegerField(null=True, blank=True)
    walkover = models.BooleanField(default=False)
    #: The seat stays empty. An empty seat that is not a bye is waiting for its player.
    bye0 = models.BooleanField(default=False)
    bye1 = models.BooleanField(default=False)
    #: The revision in force. A walkover that follows from a withdrawal has none.
    result = models.ForeignKey("Result", models.RESTRICT, null=True, blank=True, related_name="+")

    play = models.CharField(max_length=10, choices=Play)
    switched = models.BooleanField(default=False, help_text=_("The director chose how this one is played."))
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Why it has no table yet, as a phrase of `audit.sentences`, where the room is shared.
    wait = models.JSONField(null=True, blank=True)
    opened_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    scheduled_at = models.DateTimeField(
        null=True, blank=True, help_text=_("The time that the players agreed.")
    )
    #: It has been given a match or a table, and its players have yet to hear of that.
    untold = models.BooleanField(default=False, db_default=False)
    deadline_fired = models.BooleanField(default=False)
    #: The service's total downtime, in milliseconds, that the deadline already allows for.
    downtime = models.BigIntegerField(default=0)

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = ["stage_id", "position"]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "key"], condition=~Q(release="retired"), name="pairing_key_once"
            )
        ]
        indexes = [
            models.Index(fields=["tournament", "status", "match"], name="pairing_by_event_and_match"),
            models.Index(fields=["tournament", "status", "opened_at"], name="pairing_by_opening"),
            models.Index(fields=["tournament", "status", "table"], name="pairing_by_table"),
            models.Index(fields=["stage", "key"], name="pairing_by_key"),
            models.Index(
                fields=["stage", "feeder0"], condition=Q(feeder0__isnull=False), name="pairing_fed_first"
            ),
            models.Index(
                fields=["stage", "feeder1"], condition=Q(feeder1__isnull=False), name="pairing_fed_second"
            ),
            models.Index(fields=["status", "deadline"], name="pairing_by_status"),
            models.Index(fields=["id"], condition=Q(untold=True), name="pairing_untold"),
        ]

    def __str__(self) -> str:
        sides = {"first": self.entry0 or "–", "second": self.entry1 or "–"}
        return PHRASES["match"] % {"title": name_in_words(self.title), **sides}

    def seats_user(self, user: User) -> bool:
        return any(entry.includes(user) for entry in self.entries)

    @property
    def entry_ids(self) -> tuple[int | None, int | None]:
        return self.entry0_id, self.entry1_id

    @property
    def entries(self) -> list[Entry]:
        """Those who are seated."""
        return [entry for entry in (self.entry0, self.entry1) if entry is not None]

    @property
    def loser(self) -> Entry | None:
        return next((each for each in self.entries if self.winner_id not in (None, each.pk)), None)

    @property
    def is_open(self) -> bool:
        return self.release == self.Release.PUBLISHED and self.status in self.OPEN

    @property
    def is_encounter(self) -> bool:
        """Two teams meet, and their boards decide it."""
        return any(entry.player.is_team for entry in self.entries)

    @property
    def awaits_table(self) -> bool:
        is_ready = self.is_open and self.status == self.Status.READY
        return is_ready and self.play == Play.BOARD and self.table is None and not self.is_encounter

    @property
    def is_draw(self) -> bool:
        return self.status == self.Status.FINISHED and self.winner_id is None

    @property
    def has_file(self) -> bool:
        return self.match is not None and self.match.kind == Match.Kind.IMPORTED

    @property
    def is_called(self) -> bool:
        """Its players have been sent to a table or given a match on the site."""
        return self.is_open and (self.table is not None or self.match_id is not None)

    @property
    def state(self) -> str:
        """The status to show. A hosted match begins without telling its pairing, so this asks the match."""
        begun = self.status == self.Status.READY and self.match is not None and self.match.started_at
        return self.Status.PLAYING.value if begun else self.status

    @property
    def state_name(self) -> str:
        return str(self.Status(self.state).label)


class Result(Scored, models.Model):
    """One revision of a pairing's result. Rows are added, and only a closed account's name leaves them."""

    class Kind(models.TextChoices):
        PLAYED = "played", _("Played")
        WALKOVER = "walkover", _("Walkover")
        NO_SHOW = "no_show", _("Double no-show")
        ANNULLED = "annulled", _("Annulled")

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="results", db_index=False)
    revision = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    entry0 = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    entry1 = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    #: Who sat there at the time, which a later substitution does not change.
    player0 = models.ForeignKey(Player, models.PROTECT, related_name="+")
    player1 = models.ForeignKey(Player, models.PROTECT, related_name="+")
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    score0 = models.PositiveSmallIntegerField(null=True, blank=True)
    score1 = models.PositiveSmallIntegerField(null=True, blank=True)
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    #: Each seat's PR as typed in from another program. It takes the place of our own analysis.
    pr0 = models.FloatField(null=True, blank=True)
    pr1 = models.FloatField(null=True, blank=True)
    #: A correction keeps the time of the result that it replaces, and so its place in the ratings.
    played_at = models.DateTimeField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pairing_id", "revision"]
        constraints = [models.UniqueConstraint(fields=["pairing", "revision"], name="result_revision_once")]

    def __str__(self) -> str:
        return _("Revision %(number)s: %(kind)s") % {"number": self.revision, "kind": self.get_kind_display()}

    @property
    def entry_ids(self) -> tuple[int, int]:
        return self.entry0_id, self.entry1_id

    @property
    def pr(self) -> tuple[float, float] | None:
        return None if self.pr0 is None or self.pr1 is None else (self.pr0, self.pr1)

    @property
    def reason_text(self) -> str:
        return reasons.in_words(self.reason)


class Report(Scored, models.Model):
    """What a player says happened at a real board. It counts for nothing until it is confirmed."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        CONFIRMED = "confirmed", _("Confirmed")
        REJECTED = "rejected", _("Rejected")
        SUPERSEDED = "superseded", _("Superseded")

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="reports")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="reports", verbose_name=_("reported by"))
    winner = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    score0 = models.PositiveSmallIntegerField(null=True, blank=True)
    score1 = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The match file that came with it.
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["pairing", "entry"], condition=Q(status="pending"), name="report_one_pending_each"
            ),
            models.UniqueConstraint(
                fields=["pairing"], condition=Q(status="confirmed"), name="report_one_confirmed"
            ),
        ]

    def __str__(self) -> str:
        who = {"reporter": self.entry, "winner": self.winner}
        if self.score is None:
            return PHRASES["claim.won"] % who
        return PHRASES["claim.scored"] % {**who, "won": max(self.score), "lost": min(self.score)}
