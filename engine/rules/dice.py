"""Verifiable dice: every roll follows from a secret, committed to before the players add their seeds."""

import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from engine.rules.position import Roll

#: Gives roll number n of a match, counting from 0.
DiceSource = Callable[[int], Roll]

SECRET_BYTES = 32
_UNBIASED = 252  # the largest multiple of 6 that a byte can stay below


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True)
class Dice:
    secret: bytes = field(repr=False)
    seeds: tuple[str, str] = ("", "")

    def __call__(self, number: int) -> Roll:
        blocks = (f"{self.seeds[0]}:{self.seeds[1]}:{number}:{block}".encode() for block in count())
        stream = (byte for block in blocks for byte in hmac.digest(self.secret, block, "sha256"))
        faces = (byte % 6 + 1 for byte in stream if byte < _UNBIASED)
        return next(faces), next(faces)
