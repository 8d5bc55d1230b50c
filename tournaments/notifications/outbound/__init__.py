"""Calling other people's servers."""
