"""Seats, fixtures and results are facts. A pairing's other columns are derived, and services keep them true."""

from tournaments.brackets.models.entries import Entry
from tournaments.brackets.models.pairings import Pairing, Report, Result
from tournaments.brackets.models.records import AuditRecord, Note
from tournaments.brackets.models.tournaments import Play, Stage, Tournament

__all__ = ["AuditRecord", "Entry", "Note", "Pairing", "Play", "Report", "Result", "Stage", "Tournament"]
