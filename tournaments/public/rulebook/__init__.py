"""The rules page for players."""
