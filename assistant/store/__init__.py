"""The one SQLite file, its tables and migrations, settings, and secrets."""
