"""The ways in which the referee says no. Every message is a sentence for a player."""


class Refused(ValueError):
    """Base of every refusal. `code` is stable, for programs."""

    code = "refused"


class Unreadable(Refused):
    """The text is not what it should be: a play, a position ID, a match file."""

    code = "unreadable"


class Illegal(Refused):
    """The meaning is clear, and the rules forbid it."""

    code = "illegal"


class Ambiguous(Refused):
    """The text fits several legal plays with different results."""

    code = "ambiguous"


class OutOfTurn(Refused):
    """It is the other side's decision."""

    code = "out_of_turn"


class NotNow(Refused):
    """It is this side's decision, but that action is not among the choices."""

    code = "not_now"


class Impossible(Refused):
    """A position or a set of rules that contradicts itself. `field` names the setting at fault."""

    code = "impossible"

    def __init__(self, reason: str, field: str = "position") -> None:
        super().__init__(reason)
        self.field = field
