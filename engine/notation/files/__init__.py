"""Match files of every kind. Each becomes a transcript, as a .mat file does, and is judged alike."""

from engine.notation.files.archives import SUFFIXES, is_zip, unzip
from engine.notation.files.kinds import read_match, read_transcript
from engine.notation.files.sgf_writer import write_sgf
from engine.notation.files.sizes import MAX_BYTES

__all__ = ["MAX_BYTES", "SUFFIXES", "is_zip", "read_match", "read_transcript", "unzip", "write_sgf"]
