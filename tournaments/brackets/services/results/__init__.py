"""Results: entered, reported, attached as files and corrected."""
