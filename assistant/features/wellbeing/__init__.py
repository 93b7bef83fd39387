"""Nudges about breaks, picking work up again, being stuck, and the start and the end of a day."""
