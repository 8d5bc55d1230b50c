"""The public pages: events, their draws and standings, the wall, paper, and what a player does there."""
