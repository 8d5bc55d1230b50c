"""From a file's bytes to its lines, whatever program or editor saved it last."""

import codecs
import re

import charset_normalizer

from engine.rules.errors import Unreadable

MAX_FILE_BYTES = 1_000_000

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it goes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"RGMH": "an eXtreme Gammon .xg file. Export the match from that program as Jellyfish text (.mat)",
    b"(;FF[": "a GNU Backgammon .sgf file. Export the match from that program as Jellyfish text (.mat)",
    b"PK\x03\x04": "a zip archive or an office document. Send the .mat file itself",
    b"%PDF": "a PDF. Send the .mat file itself",
    b"{\\rtf": "rich text. Save it as plain text",
}
_OTHER_SCRIPTS = ["cp932", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp949"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")


class Oversized(Unreadable):
    """The file is past a stated limit."""


def read_lines(data: bytes) -> list[str]:
    if len(data) > MAX_FILE_BYTES:
        raise Oversized(f"That file is too large: a match file can have at most {MAX_FILE_BYTES:,} bytes.")
    for signature, advice in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Unreadable(f"That is {advice}.")
    text = _decode(data).rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    if len(_CONTROL.findall(text)) * 100 > len(text):
        raise Unreadable("That is a binary file, not a match in .mat text.")
    if not text.strip():
        raise Unreadable("That file is empty.")
    return _LINE_END.split(_CONTROL.sub(" ", _INVISIBLE.sub("", text)))


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:200]
    for zeros, others, encoding in (
        (start[1::2], start[::2], "utf-16-le"),
        (start[::2], start[1::2], "utf-16-be"),
    ):
        if zeros.count(0) * 2 > len(zeros) and others.count(0) * 10 < len(others):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
        return data.decode(_code_page(data), "replace")


def _code_page(data: bytes) -> str:
    """Guess an old file's encoding. Only names and comments depend on it.

    Latin scripts have an accent here and there, which a detector misjudges in so little text, so it is
    asked only about whole words of high bytes.
    """
    words = re.findall(rb"[\x80-\xff][\x40-\xff]*", data[:20_000])
    if not any(re.search(rb"[\x80-\xff]{3}", word) for word in words):
        return "cp1252"
    best = charset_normalizer.from_bytes(b" ".join(words), cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else "cp1252"
