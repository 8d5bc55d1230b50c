"""Who is named where in a sentence that 1.0.0 stored, so that one name can be taken out and nothing else.

A sentence is written with `mark` around each name. It is stored as plain text beside its mentions, such as
` 12:0-3 7:9-12`: for each name, a player's id and the characters that the name takes.
"""

import re
from typing import NamedTuple

from players.names import NAMELESS

# No name or reason can hold a control character, so none can pass for a mark.
_MARKED = re.compile("\x02([0-9]+)\x02([^\x03]*)\x03")
_MENTION = re.compile(r" ([0-9]+):([0-9]+)-([0-9]+)")


class Sentence(NamedTuple):
    text: str
    mentions: str

    def name_of(self, player_id: int) -> str:
        return next((self.text[start:end] for who, start, end in self._spans() if who == player_id), "")

    def without(self, player_id: int) -> "Sentence":
        parts, done = [], 0
        for who, start, end in self._spans():
            name = NAMELESS if who == player_id else mark(who, self.text[start:end])
            parts += [self.text[done:start], name]
            done = end
        return read("".join(parts) + self.text[done:])

    def _spans(self) -> list[tuple[int, int, int]]:
        return [(int(who), int(start), int(end)) for who, start, end in _MENTION.findall(self.mentions)]


def mark(player_id: int, name: str) -> str:
    return f"\x02{player_id}\x02{name}\x03"


def read(marked: str) -> Sentence:
    text, *rest = _MARKED.split(marked)
    mentions = ""
    for who, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        mentions += f"{tag(int(who))}{len(text)}-{len(text) + len(name)}"
        text += name + after
    return Sentence(text, mentions)


def tag(player_id: int) -> str:
    """What the mentions hold if, and only if, this player is named."""
    return f" {player_id}:"
