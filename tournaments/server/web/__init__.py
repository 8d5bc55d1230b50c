"""The web process: Django behind an ASGI front, and the guards on every request."""
