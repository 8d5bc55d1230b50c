from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.analysis.report import MARKS
from tournaments.matches.models import Match


class Analysis(models.Model):
    """What the engines made of a finished match. The row appears when a worker first takes it up."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="analysis", verbose_name=_("match")
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    #: As `report.build` writes it, with the engine and depth beside each figure.
    report = models.JSONField(null=True)
    #: As `summary.build` writes it. That of an older analysis is made when it is first wanted.
    summary = models.JSONField(null=True)
    #: Each seat's totals from the report, so that a mean PR is one query.
    loss0 = models.FloatField(default=0)
    loss1 = models.FloatField(default=0)
    decisions0 = models.PositiveIntegerField(default=0)
    decisions1 = models.PositiveIntegerField(default=0)

    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    #: Until then a worker is taken to be busy with it.
    claimed_until = models.DateTimeField(null=True)
    error = models.CharField(_("error"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("analysis")
        verbose_name_plural = _("analyses")

    def __str__(self) -> str:
        return _("Analysis of match %(number)s") % {"number": self.pk}


class Attempt(models.Model):
    """How an account last answered one of its own blunders in the drill."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()
    answer = models.CharField(max_length=100)
    loss = models.FloatField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match", "seq"], name="attempt_once")]

    def __str__(self) -> str:
        return f"{self.answer} in match {self.match_id}"

    @property
    def solved(self) -> bool:
        """It would not even be marked doubtful."""
        return self.loss < MARKS[-1][1]
