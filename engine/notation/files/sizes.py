"""How large a file may be, packed and unpacked."""

import zlib

from engine.notation.mat.text import Oversized
from engine.rules.errors import Unreadable
from engine.rules.words import gettext as _
from engine.rules.words import grouped

#: More than .mat text may have, since these files carry their program's analysis too.
MAX_BYTES = 3_000_000


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Oversized(
            _("That file is too large: a match file can have at most %(most)s bytes.")
            % {"most": grouped(MAX_BYTES)}
        )


def inflate(packed: bytes, most: int) -> bytes:
    """The first zlib or gzip stream, which is never unpacked beyond `most` bytes."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    plain = stream.decompress(packed, most + 1)
    if len(plain) > most:
        raise Oversized(
            _("That file is too large: it can unpack to at most %(most)s bytes.") % {"most": grouped(most)}
        )
    if not stream.eof:
        raise Unreadable(_("That file is cut short. Save or send it again."))
    return plain
