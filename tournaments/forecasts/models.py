from django.db import models

from tournaments.brackets.models import Tournament

VERSION = 1


class StoredOdds(models.Model):
    """An event's odds as last worked out, so that no other process need do so again."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="stored_odds"
    )
    revision = models.PositiveBigIntegerField()
    #: A digest of all that they were worked out for: the revision, and the scores of matches under way.
    stamp = models.CharField(max_length=64)
    #: `{"version": 1, "runs": int or null, "goals": [[kind, stage, round, from_final, [[entry, chance]]]]}`
    figures = models.JSONField()

    class Meta:
        verbose_name_plural = "stored odds"

    def __str__(self) -> str:
        return f"Odds of event {self.pk} at revision {self.revision}"


class Moment(models.Model):
    """The chances of the title when so many results were in."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    results = models.PositiveIntegerField()
    #: `{"version": 1, "titles": [[entry, chance]]}`
    figures = models.JSONField()

    class Meta:
        ordering = ["results"]
        constraints = [models.UniqueConstraint(fields=["tournament", "results"], name="moment_once")]

    def __str__(self) -> str:
        return f"Event {self.tournament_id} after {self.results} results"
