"""Serving, streams, the workers and the sweeper, health and backups."""
