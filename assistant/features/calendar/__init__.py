"""The user's calendars, read from files or private addresses."""
