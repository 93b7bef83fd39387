"""Instant commands. `router` runs in the app; the rest runs in a worker, and must stay quick to import."""
