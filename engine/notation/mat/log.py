"""The match as far as it has been replayed."""

from engine.notation.mat.record import Remark
from engine.rules.events import Event
from engine.rules.match import apply, new_match
from engine.rules.rules import Rules


class Log:
    def __init__(self, rules: Rules, players: tuple[str, str]) -> None:
        self.state = new_match(rules)
        self.players = players
        self.events: list[Event] = []
        self.warnings: list[Remark] = []
        self.game_in_file = 0

    def add(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = apply(self.state, event)

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Remark(self.game_in_file, line, text))
