"""A file is known by what it holds, never by its name."""

import re
from itertools import islice

from engine.notation import mat
from engine.notation.files import archives, bgf, sgf, xg
from engine.notation.files.sizes import check_size
from engine.rules.errors import Refused, Unreadable
from engine.rules.words import gettext as _

_SGF = re.compile(rb"\(\s*;\s*[A-Z][A-Za-z]*\s*\[")
_BGF = re.compile(rb'\{[^\n]*"format" ?: ?"BGF"')
_HEAD = 4096


def read_match(data: bytes) -> mat.Replay:
    """Raises `Unreadable` for what is no match at all. Any lesser fault is a warning."""
    return mat.replay_transcript(read_transcript(data))


def read_transcript(data: bytes) -> mat.Transcript:
    check_size(data)
    if archives.is_zip(data):
        data = _only_file(data)
    if data.startswith(xg.SIGNATURE):
        return xg.read_transcript(data)
    if _BGF.match(data[:_HEAD]):
        return bgf.read_transcript(data)
    if _SGF.search(data[:_HEAD].replace(b"\0", b"")):  # in UTF-16 as well
        return sgf.read_transcript(data)
    return mat.read_transcript(data)


def _only_file(data: bytes) -> bytes:
    (_name, content), *others = islice(archives.unzip(data), 2)
    if others:
        raise Unreadable(_("That zip holds several match files, and one is wanted here."))
    if isinstance(content, Refused):
        raise content
    return content
