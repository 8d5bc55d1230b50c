"""What a host adds to the referee: readiness, clocks and lateness. Pure, with times in milliseconds."""
