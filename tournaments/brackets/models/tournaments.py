from datetime import UTC, datetime, timedelta

from django.conf import settings as site
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.names import validate_name
from tournaments.core import channels
from tournaments.formats.settings import MAX_FIELD, Settings

#: How long a hosted match waits for an absent player when the event sets neither patience nor a round time.
DEFAULT_PATIENCE = timedelta(hours=24)


_MINUTE_TO_YEAR = [MinValueValidator(timedelta(minutes=1)), MaxValueValidator(timedelta(days=365))]
_IN_OUR_TIME = [
    MinValueValidator(datetime(2000, 1, 1, tzinfo=UTC), "Give a time after the year 2000."),
    MaxValueValidator(datetime(2200, 1, 1, tzinfo=UTC), "Give a time before the year 2200."),
]


class Play(models.TextChoices):
    HOSTED = "hosted", "Online, on this site"
    BOARD = "board", "At real boards"


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"

    name = models.CharField(max_length=100, validators=[validate_name])
    slug = models.SlugField(max_length=60, unique=True, help_text="The last part of the event's address.")
    description = models.TextField(max_length=4000, blank=True)
    starts_at = models.DateTimeField(
        null=True,
        blank=True,
        validators=_IN_OUR_TIME,
        help_text="Shown to players. The organiser still starts the event.",
    )
    owner = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments")
    assistants = models.ManyToManyField(site.AUTH_USER_MODEL, blank=True, related_name="assisted_tournaments")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    preset = models.SlugField(max_length=60, default="standard", db_index=False)
    length = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Match length, if not the preset's own."
    )
    play = models.CharField(max_length=10, choices=Play, default=Play.HOSTED)
    seed = models.SlugField(
        "draw seed", max_length=64, blank=True, db_index=False, help_text="Left empty, one is drawn by lot."
    )
    auto_publish = models.BooleanField(
        "rounds publish themselves", default=True, help_text="Untick to preview each draw and swap seats."
    )
    rated = models.BooleanField(default=True)

    registration_open = models.BooleanField("players can enter themselves", default=False)
    capacity = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MAX_FIELD)],
        help_text="Later entries join a waiting list.",
    )
    check_in = models.BooleanField(default=False, help_text="Only those who have checked in are drawn.")
    re_entries = models.PositiveSmallIntegerField(
        "re-entries",
        default=0,
        validators=[MaxValueValidator(10)],
        help_text="How often a player who is out may enter again by themselves.",
    )

    player_reports = models.BooleanField(
        "players can report results", default=True, help_text="The opponent or the director confirms."
    )
    tables = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_FIELD)],
        help_text="How many boards the venue has. Empty: as many as needed.",
    )
    lateness = models.BooleanField(
        "penalty points for lateness", default=False, help_text="Online: a point for every 5 minutes."
    )
    round_time = models.DurationField(
        null=True, blank=True, validators=_MINUTE_TO_YEAR, help_text="Gives each round a deadline."
    )
    patience = models.DurationField(
        null=True,
        blank=True,
        validators=_MINUTE_TO_YEAR,
        help_text="How long an online match waits for an absent player. "
        "Empty: until the round's deadline, or 24 hours if there is none.",
    )
    bot_pace = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(30)],
        help_text="Seconds that a bot waits before each move against another bot, for spectators.",
    )

    #: The director has stopped all hosted play, so a match that opens meanwhile opens paused.
    paused_at = models.DateTimeField(null=True, blank=True)
    #: The director ended it with matches still to play.
    closed_early = models.BooleanField(default=False)
    #: From when `advance` has work to do.
    advance_due = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "event"
        indexes = [
            models.Index(fields=["advance_due"], condition=Q(advance_due__isnull=False), name="event_due"),
            models.Index(fields=["status", "-id"], name="event_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.slug}/"

    @property
    def channel(self) -> str:
        return channels.of_event(self.slug)


class Stage(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", "Not yet drawn"
        DRAFT = "draft", "Drawn, not yet published"
        RUNNING = "running"
        FINISHED = "finished"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    #: `formats.settings.Settings`, as JSON.
    options = models.JSONField()
    #: `brackets.terms.Schedule`, as JSON: the presets as they were when the stage was made.
    schedule = models.JSONField()
    #: The draw: an entry id for each seed, or null for a bye.
    seats = models.JSONField(default=list)
    #: Ids of the entries that left during this stage, earliest first. A later leaver does not alter it.
    withdrawn = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="stage_number_once")]

    def __str__(self) -> str:
        return f"Stage {self.number}: {self.settings.format.label}"

    @property
    def settings(self) -> Settings:
        return Settings.from_json(self.options)

    @property
    def is_public(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.FINISHED)
