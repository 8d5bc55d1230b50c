"""The views of the public pages, and of what a player does there."""
