"""The match files in a zip."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.notation.files.sizes import MAX_BYTES, check_size
from engine.notation.mat.text import Oversized
from engine.rules.errors import Refused, Unreadable
from engine.rules.words import gettext as _
from engine.rules.words import grouped

SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf")
MAX_FILES = 500
MAX_UNPACKED_BYTES = 50_000_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)
_ENCRYPTED = 1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes) -> Iterator[tuple[str, bytes | Refused]]:
    """Each match file's name, with its bytes or the reason that they cannot be had. There is at least one."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE as error:
        raise Unreadable(_("That zip is damaged or cut short. Make it again.")) from error
    members = [each for each in archive.infolist() if _is_match_file(each.filename)]
    if not members:
        raise Unreadable(
            _("That zip archive or office document holds no .mat, .txt, .sgf, .xg or .bgf file.")
        )
    if len(members) > MAX_FILES:
        raise Oversized(
            _("That zip is too large: it can hold at most %(most)s match files.") % {"most": MAX_FILES}
        )
    if sum(min(each.file_size, MAX_BYTES + 1) for each in members) > MAX_UNPACKED_BYTES:
        raise Oversized(
            _("That zip is too large: it can unpack to at most %(most)s bytes.")
            % {"most": grouped(MAX_UNPACKED_BYTES)}
        )
    for member in members:
        try:
            yield member.filename, _read(archive, member)
        except Refused as refusal:
            yield member.filename, refusal


def _is_match_file(name: str) -> bool:
    """Not the hidden twin that macOS packs beside each file."""
    path = PurePosixPath(name.replace("\\", "/"))
    return path.suffix.lower() in SUFFIXES and not path.name.startswith("._") and not name.endswith("/")


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable(_("That file is locked with a password. Zip it again without one."))
    # Only these two are unpacked a little at a time, whatever size the archive claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(_("That file is packed by an unusual method. Zip it again with Deflate."))
    try:
        with archive.open(member) as stream:
            content = stream.read(MAX_BYTES + 1)
    except _DAMAGE as error:
        raise Unreadable(_("That file is damaged inside its zip. Make the zip again.")) from error
    check_size(content)
    return content
