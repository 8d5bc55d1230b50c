"""Who is in an event, and every change to that."""
