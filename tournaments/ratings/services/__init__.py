from tournaments.ratings.services.ledger import record, replay_all, retract

__all__ = ["record", "replay_all", "retract"]
