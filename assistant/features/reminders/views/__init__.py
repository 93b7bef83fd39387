"""The page of reminders and lists."""
