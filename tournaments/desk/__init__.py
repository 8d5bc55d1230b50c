"""The director's screens in the admin. Pages read through selectors and write only through services."""
