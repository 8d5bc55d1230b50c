"""Looking after an installation: its schema, health, metrics, logs and backups."""
