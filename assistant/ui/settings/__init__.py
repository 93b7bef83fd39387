"""The settings dialog, and the parts of it that the first run shares."""
