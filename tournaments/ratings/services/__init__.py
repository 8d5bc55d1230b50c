from tournaments.ratings.services.credit import credit_for
from tournaments.ratings.services.ledger import record, replay_all, retract

__all__ = ["credit_for", "record", "replay_all", "retract"]
