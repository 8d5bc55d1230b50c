from tournaments.ratings.services.credit import credit_for
from tournaments.ratings.services.ledger import move_to_club, record, replay_all, retract

__all__ = ["credit_for", "move_to_club", "record", "replay_all", "retract"]
