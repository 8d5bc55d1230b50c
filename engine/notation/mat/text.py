"""From a file's bytes to its lines, whatever program or editor saved it last."""

import re

import chardet

from engine.rules.errors import Unreadable
from engine.rules.words import gettext as _
from engine.rules.words import gettext_noop, grouped

MAX_FILE_BYTES = 1_000_000

_OTHER_FORMATS = {
    b"RGMH": gettext_noop("That is an eXtreme Gammon .xg file, which is not .mat text."),
    b"(;FF[": gettext_noop("That is a GNU Backgammon .sgf file, which is not .mat text."),
    b"PK\x03\x04": gettext_noop("That is a zip archive or an office document. Send the match file itself."),
    b"%PDF": gettext_noop("That is a PDF. Send the match file itself."),
    b"{\\rtf": gettext_noop("That is rich text. Save it as plain text."),
}
_BINARY = gettext_noop("That is a binary file, and not a match in .mat, .sgf, .xg or .bgf form.")
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
)
#: Dice, plays and padding: nearly all of a file, and the same in every code page.
_FIGURES = re.compile(rb"[\x09-\x3f]{2,}|\x00{4,}")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")  # of text that was copied from a terminal
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")


class Oversized(Unreadable):
    """The file is past a stated limit."""


def read_lines(data: bytes) -> list[str]:
    if len(data) > MAX_FILE_BYTES:
        raise Oversized(
            _("That file is too large: a match file can have at most %(most)s bytes.")
            % {"most": grouped(MAX_FILE_BYTES)}
        )
    for signature, advice in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Unreadable(_(advice))
    return _LINE_END.split(read_text(data))


def read_text(data: bytes) -> str:
    text = _decode(_COLOUR.sub(b"", data)).rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    if len(_CONTROL.findall(text)) * 100 > len(text):
        raise Unreadable(_(_BINARY))
    if not text.strip():
        raise Unreadable(_("That file is empty."))
    return _CONTROL.sub(" ", _INVISIBLE.sub("", text))


def _decode(data: bytes) -> str:
    """chardet is shown each of the file's words once, or the plays would drown the few names."""
    words = b" ".join(dict.fromkeys(_FIGURES.split(data)))
    found = chardet.detect(words, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES, compat_names=False)
    if found["encoding"] is None:
        raise Unreadable(_(_BINARY))
    return data.decode(found["encoding"], "replace")
