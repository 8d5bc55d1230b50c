"""What every app stands on: refusals, API conventions, limits, the queue, channels and the page frame."""
