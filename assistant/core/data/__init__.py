"""The user's data as a whole: backups, encryption, export and erasure."""
