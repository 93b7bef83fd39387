"""Bringing files in: telling each one's kind, saving it, saying what came of it, and undoing that."""
