"""The referee, its notations and its bots. No Django, database, clock or global randomness."""
