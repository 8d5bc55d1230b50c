from tournaments.seasons.services.keeping import create, delete, update

__all__ = ["create", "delete", "update"]
