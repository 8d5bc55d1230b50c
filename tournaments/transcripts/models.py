from django.db import models

from players.models import Player
from tournaments.matches.models import Match

VERSION = 1


class Transcript(models.Model):
    """Where an imported match came from, and what in its file did not add up."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="transcript")
    uploader = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    #: `{"version": 1, "names": [left, right], "warnings": [{"game", "line", "text"}]}`
    report = models.JSONField()

    def __str__(self) -> str:
        return f"The file of match {self.pk}"
