from tournaments.seasons.selectors.tables import table

__all__ = ["table"]
