"""Names that may be one person's: a slip of one letter, the words in another order, or a short first name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from tournaments.core.folding import fold

Who = TypeVar("Who")

#: One letter is a lot of a shorter name: Ann and Dan.
SHORTEST_WITH_A_SLIP = 6
#: Past this many under one clue, as with "Player 1" to "Player 99", the clue says nothing.
MOST_ALIKE = 20


class Likeness(Generic[Who]):
    """Each name is filed under a few clues, so that finding its like does not read all the others."""

    def __init__(self, people: Iterable[tuple[Who, str]]) -> None:
        self._filed: defaultdict[str, list[tuple[Who, list[str]]]] = defaultdict(list)
        for who, name in people:
            words = _words(name)
            for clue in set(_clues(words)):
                self._filed[clue].append((who, words))

    def like(self, name: str) -> list[Who]:
        words = _words(name)
        found = [
            who
            for clue in _clues(words)
            if len(filed := self._filed.get(clue, ())) <= MOST_ALIKE
            for who, other in filed
            if not clue.startswith("|") or other[0].startswith(words[0]) or words[0].startswith(other[0])
        ]
        return list(dict.fromkeys(found))


def _words(name: str) -> list[str]:
    return fold(name).replace(".", " ").replace(",", " ").replace("'", "").split()


def _clues(words: list[str]) -> Iterator[str]:
    letters = "".join(words)
    yield from (letters, "".join(sorted(words)))
    if len(letters) >= SHORTEST_WITH_A_SLIP:
        yield from (letters[:at] + letters[at + 1 :] for at, letter in enumerate(letters) if letter.isalpha())
    if len(words) > 1:
        yield f"|{words[0][0]} {words[-1]}"
