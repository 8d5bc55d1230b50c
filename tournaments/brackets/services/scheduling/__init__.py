"""When and where a pairing is played: tables, hosted matches, clocks and deadlines."""
