from tournaments.matches.models.match import Match, MatchEvent
from tournaments.matches.models.preset import Preset
from tournaments.matches.models.uptime import Uptime

__all__ = ["Match", "MatchEvent", "Preset", "Uptime"]
