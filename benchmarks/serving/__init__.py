"""What the benchmarks of the running service share. They need Linux, PostgreSQL and Redis."""
