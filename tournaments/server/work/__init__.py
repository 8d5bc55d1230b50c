"""The processes and threads that run tasks, and the sweeper that finds lost ones."""
