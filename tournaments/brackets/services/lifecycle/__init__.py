"""An event from its making to its end, and who runs it."""
