"""Server-sent events, served ahead of Django so that a stream holds no thread and no connection."""
