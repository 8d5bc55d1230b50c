import math
from datetime import UTC, datetime, timedelta

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.names import validate_name
from tournaments.core import channels
from tournaments.core.names import name_in_words
from tournaments.core.searching import FoldedName
from tournaments.formats.line_ups import MAX_BOARDS
from tournaments.formats.settings import MAX_FIELD, Settings

#: How long a hosted match waits for an absent player when the event sets neither patience nor a round time.
DEFAULT_PATIENCE = timedelta(hours=24)
MAX_DIVISIONS = 100
MAX_RATING = 4000

_MINUTE_TO_YEAR = [MinValueValidator(timedelta(minutes=1)), MaxValueValidator(timedelta(days=365))]
_IN_OUR_TIME = [
    MinValueValidator(datetime(2000, 1, 1, tzinfo=UTC), _("Give a time after the year 2000.")),
    MaxValueValidator(datetime(2200, 1, 1, tzinfo=UTC), _("Give a time before the year 2200.")),
]


def validate_number(value: float) -> None:
    if math.isnan(value):
        raise ValidationError(_("Give a number."))


class Play(models.TextChoices):
    HOSTED = "hosted", _("Online, on this site")
    BOARD = "board", _("At real boards")


class Sides(models.TextChoices):
    SINGLE = "single", _("Single players")
    PAIR = "pair", _("Pairs")
    TEAM = "team", _("Teams")


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")

    class Admission(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        APPROVAL = "approval", _("Anyone whom the director approves")
        INVITATION = "invitation", _("Those who are invited")
        MEMBERS = "members", _("The club's members")

    name = models.CharField(_("name"), max_length=100, validators=[validate_name])
    folded = FoldedName(default="", editable=False)
    slug = models.SlugField(
        _("slug"), max_length=60, unique=True, help_text=_("The last part of the event's address.")
    )
    description = models.TextField(_("description"), max_length=4000, blank=True)
    starts_at = models.DateTimeField(
        _("starts at"),
        null=True,
        blank=True,
        validators=_IN_OUR_TIME,
        help_text=_("Shown to players."),
    )
    auto_start = models.BooleanField(
        _("starts by itself"),
        default=False,
        db_default=False,
        help_text=_("At that time. Otherwise the organiser starts the event."),
    )
    language = models.CharField(
        _("language of the room"),
        max_length=10,
        blank=True,
        help_text=_("For the wall display and printed sheets."),
    )
    owner = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments")
    assistants = models.ManyToManyField(site.AUTH_USER_MODEL, blank=True, related_name="assisted_tournaments")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)

    club = models.ForeignKey(
        "clubs.Club", models.PROTECT, null=True, blank=True, related_name="events", verbose_name=_("club")
    )
    season = models.ForeignKey(
        "seasons.Season",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="events",
        verbose_name=_("season"),
    )
    weight = models.FloatField(
        _("weight"),
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(1000), validate_number],
        help_text=_("Multiplies the points that the event gives in its season."),
    )
    division = models.PositiveSmallIntegerField(
        _("division"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_DIVISIONS)],
        help_text=_("In a league: 1 is the top."),
    )
    festival = models.ForeignKey(
        "festivals.Festival",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="events",
        verbose_name=_("festival"),
    )

    priority = models.SmallIntegerField(
        _("priority"),
        default=0,
        validators=[MinValueValidator(-1000), MaxValueValidator(1000)],
        help_text=_("When two events want one player, the one with the higher number calls them first."),
    )
    first_table = models.PositiveSmallIntegerField(
        _("first table"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_FIELD)],
        help_text=_("Allots the event its tables, counting from this one. Empty: it shares the room."),
    )

    sides = models.CharField(_("entries are"), max_length=10, choices=Sides, default=Sides.SINGLE)
    boards = models.PositiveSmallIntegerField(
        _("boards"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_BOARDS)],
        help_text=_(
            "The matches in each encounter of two teams. With 9, squads of three play all against all."
        ),
    )
    line_ups = models.BooleanField(
        _("captains name line-ups"),
        default=False,
        help_text=_("An encounter waits for both. Otherwise members play in the order of their squad."),
    )

    preset = models.SlugField(_("preset"), max_length=60, default="standard", db_index=False)
    length = models.PositiveSmallIntegerField(
        _("length"), null=True, blank=True, help_text=_("Match length, if not the preset's own.")
    )
    play = models.CharField(_("play"), max_length=10, choices=Play, default=Play.HOSTED)
    seed = models.SlugField(
        _("draw seed"),
        max_length=64,
        blank=True,
        db_index=False,
        help_text=_("Left empty, one is drawn by lot."),
    )
    auto_publish = models.BooleanField(
        _("rounds publish themselves"),
        default=True,
        help_text=_("Untick to preview each draw and swap seats."),
    )
    rated = models.BooleanField(_("rated"), default=True)

    registration_open = models.BooleanField(_("players can enter themselves"), default=False)
    admission = models.CharField(
        _("who may enter themselves"), max_length=10, choices=Admission, default=Admission.ANYONE
    )
    min_rating = models.PositiveSmallIntegerField(
        _("lowest rating"), null=True, blank=True, validators=[MaxValueValidator(MAX_RATING)]
    )
    max_rating = models.PositiveSmallIntegerField(
        _("highest rating"), null=True, blank=True, validators=[MaxValueValidator(MAX_RATING)]
    )
    engines = models.BooleanField(
        _("programs may play"),
        default=False,
        help_text=_("Admits engine accounts. Their matches are unrated."),
    )
    #: `formats.purse.Purse`, as JSON.
    purse = models.JSONField(_("fees and prizes"), null=True, blank=True)
    capacity = models.PositiveSmallIntegerField(
        _("capacity"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MAX_FIELD)],
        help_text=_("Later entries join a waiting list."),
    )
    check_in = models.BooleanField(
        _("check in"), default=False, help_text=_("Only those who have checked in are drawn.")
    )
    re_entries = models.PositiveSmallIntegerField(
        _("re-entries"),
        default=0,
        validators=[MaxValueValidator(10)],
        help_text=_("How often a player who is out may enter again by themselves."),
    )

    player_reports = models.BooleanField(
        _("players can report results"), default=True, help_text=_("The opponent or the director confirms.")
    )
    tables = models.PositiveSmallIntegerField(
        _("tables"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_FIELD)],
        help_text=_("How many boards the venue has. Empty: as many as needed."),
    )
    lateness = models.BooleanField(
        _("penalty points for lateness"), default=False, help_text=_("Online: a point for every 5 minutes.")
    )
    round_time = models.DurationField(
        _("round time"),
        null=True,
        blank=True,
        validators=_MINUTE_TO_YEAR,
        help_text=_("Gives each round a deadline."),
    )
    deadline = models.DateTimeField(
        _("last day"),
        null=True,
        blank=True,
        validators=_IN_OUR_TIME,
        help_text=_("One deadline for every match, as in a league with no fixed rounds."),
    )
    patience = models.DurationField(
        _("patience"),
        null=True,
        blank=True,
        validators=_MINUTE_TO_YEAR,
        help_text=_(
            "How long an online match waits for an absent player. "
            "Empty: until the round's deadline, or 24 hours if there is none."
        ),
    )
    show_odds = models.BooleanField(
        _("show odds"),
        default=True,
        db_default=True,
        help_text=_("Each player's chance of the title, on the event's pages."),
    )
    bot_pace = models.PositiveSmallIntegerField(
        _("bot pace"),
        default=0,
        validators=[MaxValueValidator(30)],
        help_text=_("Seconds that a bot waits before each move against another bot, for spectators."),
    )

    #: The director has stopped all hosted play, so a match that opens meanwhile opens paused.
    paused_at = models.DateTimeField(null=True, blank=True)
    #: No more qualifiers start.
    entries_closed = models.BooleanField(default=False)
    #: The director ended it with matches still to play.
    closed_early = models.BooleanField(default=False)
    #: Raised by each change, in the same transaction. A hosted match's own progress is in its `seq`.
    revision = models.PositiveBigIntegerField(default=0)
    #: From when `advance` has work to do.
    advance_due = models.DateTimeField(null=True, blank=True)
    #: Ids of pairings, when their results are all that has happened since the last `advance`. Otherwise null.
    advance_from = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    PRIVATE_FIELDS = ("folded",)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [
            models.Index(fields=["advance_due"], condition=Q(advance_due__isnull=False), name="event_due"),
            models.Index(fields=["status", "-id"], name="event_by_status"),
            models.Index(
                fields=["status", "starts_at"], condition=Q(auto_start=True), name="event_auto_start"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.slug}/"

    @property
    def channel(self) -> str:
        return channels.of_event(self.slug)

    @property
    def own_tables(self) -> range | None:
        """Those of its festival's room that are allotted to it."""
        return (
            range(self.first_table, self.first_table + self.tables)
            if self.first_table and self.tables
            else None
        )


class Stage(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Not yet drawn")
        DRAFT = "draft", _("Drawn, not yet published")
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")

    PUBLIC = (Status.RUNNING, Status.FINISHED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    #: `formats.settings.Settings`, as JSON.
    options = models.JSONField()
    #: `brackets.schedule.Schedule`, as JSON: the presets as they were when the stage was made.
    schedule = models.JSONField()
    #: The draw: an entry id for each seed, or null for a bye.
    seats = models.JSONField(default=list)
    #: Ids of the entries that left during this stage, earliest first. A later leaver does not alter it.
    withdrawn = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="stage_number_once")]

    def __str__(self) -> str:
        return _("Stage %(number)s: %(format)s") % {
            "number": self.number,
            "format": name_in_words(self.settings.format.label),
        }

    @property
    def settings(self) -> Settings:
        return Settings.from_json(self.options)

    @property
    def is_public(self) -> bool:
        return self.status in self.PUBLIC
