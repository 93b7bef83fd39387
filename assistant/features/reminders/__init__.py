"""Timers, reminders and lists."""
