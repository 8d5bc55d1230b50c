"""The rules of every game and match, on the standard library alone."""
