"""When an event will finish."""
