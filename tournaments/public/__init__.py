"""What anyone may read: events, the wall display, sheets to print and the rules."""
