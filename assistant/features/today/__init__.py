"""The Today page, which other features fill with cards."""
