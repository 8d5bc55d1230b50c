"""Seats, fixtures and results are facts. Services derive a pairing's other columns from them."""

from tournaments.brackets.models.admission import Ban, Invitation
from tournaments.brackets.models.appointments import Proposal
from tournaments.brackets.models.boards import Board
from tournaments.brackets.models.entries import Entry, ProxyEntry, Separation
from tournaments.brackets.models.pairings import Pairing, Report, Result
from tournaments.brackets.models.records import AuditRecord, Note
from tournaments.brackets.models.tournaments import Play, Sides, Stage, Tournament

__all__ = [
    "AuditRecord",
    "Ban",
    "Board",
    "Entry",
    "Invitation",
    "Note",
    "Pairing",
    "Play",
    "Proposal",
    "ProxyEntry",
    "Report",
    "Result",
    "Separation",
    "Sides",
    "Stage",
    "Tournament",
]
