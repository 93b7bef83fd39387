"""The popup of a nudge, those that were missed, and their page in Settings."""
