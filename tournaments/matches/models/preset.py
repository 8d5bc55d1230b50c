from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.notation.layout import read_layout
from engine.rules.errors import Impossible, Refused
from engine.rules.rules import MAX_LENGTH, Goal, Rules
from tournaments.core.names import name_in_words
from tournaments.matches.terms import Terms, TimeControl

MAX_MOVE_HOURS = 14 * 24
GOALS = {
    Goal.POINTS.value: _("A match to this many points"),
    Goal.GAMES.value: _("A session of this many games"),
    Goal.SINGLE.value: _("A single game"),
}


class Preset(models.Model):
    """A named set of match rules. Matches and stages take a copy of it, as `Terms`."""

    slug = models.SlugField(_("slug"), unique=True, help_text=_("Its name in the API."))
    name = models.CharField(_("name"), max_length=60)
    description = models.CharField(_("description"), max_length=200, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, editable=False
    )
    games = models.CharField(
        _("games"), max_length=200, default="backgammon", help_text=_("Slugs in rotation, between spaces.")
    )
    start = models.CharField(_("starting position"), max_length=400, blank=True)
    length = models.PositiveSmallIntegerField(
        _("length"), default=3, validators=[MinValueValidator(1), MaxValueValidator(MAX_LENGTH)]
    )
    goal = models.CharField(_("played as"), max_length=10, choices=GOALS, default=Goal.POINTS.value)
    cube = models.BooleanField(_("doubling cube"), default=True)
    crawford = models.BooleanField(
        _("Crawford rule"),
        default=True,
        help_text=_("No doubling in the game after a side first needs one point."),
    )
    jacoby = models.BooleanField(
        _("Jacoby rule"),
        default=False,
        help_text=_("For sessions: gammons count only once a double is taken."),
    )
    cube_limit = models.PositiveIntegerField(
        _("cube limit"), null=True, blank=True, help_text=_("Leave empty for none.")
    )
    gammons = models.BooleanField(_("gammons count"), default=True)
    per_checker = models.BooleanField(
        _("score by the checker"),
        default=False,
        help_text=_("A point for each checker that the loser has left."),
    )
    delay = models.PositiveSmallIntegerField(
        _("delay"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(3600)],
        help_text=_("Free seconds on every move, usually 12. Leave both empty for no clock."),
    )
    reserve = models.PositiveIntegerField(
        _("reserve"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(86400)],
        help_text=_("Seconds for each point of the match's length, usually 120."),
    )
    move_hours = models.PositiveSmallIntegerField(
        _("hours for each move"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MOVE_HOURS)],
        help_text=_("For a slow match, in place of a delay and a reserve. 72 is three days."),
    )

    class Meta:
        verbose_name = _("preset")
        verbose_name_plural = _("presets")
        ordering = ["id"]

    def __str__(self) -> str:
        return name_in_words(self.name)

    def terms(self, length: int | None = None) -> Terms:
        rules = Rules(
            games=tuple(self.games.split()),
            length=self.length,
            goal=Goal(self.goal),
            cube=self.cube,
            crawford=self.crawford,
            jacoby=self.jacoby,
            cube_limit=self.cube_limit,
            gammons=self.gammons,
            per_checker=self.per_checker,
            start=read_layout(self.start) if self.start else None,
        )
        clock = TimeControl(self.delay or 0, self.reserve) if self.reserve else None
        if self.move_hours:
            clock = TimeControl(self.move_hours * 3600, 0)
        return Terms(self.slug, self.name, rules.checked(), clock).with_length(length)

    def clean(self) -> None:
        if self.move_hours and (self.delay is not None or self.reserve is not None):
            raise ValidationError(
                {"move_hours": _("A slow match has no delay and no reserve. Empty them, or this.")}
            )
        if self.delay is not None and self.reserve is None:
            raise ValidationError({"reserve": _("A clock needs a reserve as well as a delay.")})
        try:
            self.terms()
        except Refused as error:
            field = error.field if isinstance(error, Impossible) else "start"
            raise ValidationError({field: str(error)}) from error
