from tournaments.matches.admin.matches import MatchAdmin
from tournaments.matches.admin.presets import PresetAdmin

__all__ = ["MatchAdmin", "PresetAdmin"]
