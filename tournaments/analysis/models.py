from django.db import models

from tournaments.matches.models import Match


class Analysis(models.Model):
    """What the engines made of a finished match. The row appears when a worker first takes it up."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="analysis")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    #: As `report.build` writes it, with the engine and depth beside each figure.
    report = models.JSONField(null=True)
    #: Each seat's totals from the report, so that a mean PR is one query.
    loss0 = models.FloatField(default=0)
    loss1 = models.FloatField(default=0)
    decisions0 = models.PositiveIntegerField(default=0)
    decisions1 = models.PositiveIntegerField(default=0)

    attempts = models.PositiveSmallIntegerField(default=0)
    #: Until then a worker is taken to be busy with it.
    claimed_until = models.DateTimeField(null=True)
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of match {self.pk}"
