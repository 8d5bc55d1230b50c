"""How large a file may be, packed and unpacked."""

import zlib

from engine.notation.mat.text import Oversized
from engine.rules.errors import Unreadable

#: More than .mat text may have, since these files carry their program's analysis too.
MAX_BYTES = 3_000_000


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Oversized(f"That file is too large: a match file can have at most {MAX_BYTES:,} bytes.")


def inflate(packed: bytes, most: int) -> bytes:
    """The first zlib or gzip stream, which is never unpacked beyond `most` bytes."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    plain = stream.decompress(packed, most + 1)
    if len(plain) > most:
        raise Oversized(f"That file is too large: it can unpack to at most {most:,} bytes.")
    if not stream.eof:
        raise Unreadable("That file is cut short. Save or send it again.")
    return plain
