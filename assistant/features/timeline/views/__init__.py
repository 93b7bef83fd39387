"""The timeline on the Today page."""
