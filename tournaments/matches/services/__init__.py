"""Everything that writes to a match."""
