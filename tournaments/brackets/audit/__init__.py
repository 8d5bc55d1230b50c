"""What happened is stored as a kind and its parameters, and put into words when it is read."""
