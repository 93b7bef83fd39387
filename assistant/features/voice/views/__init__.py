"""The indicator, the Voice page of Settings, and pasting."""
