"""The instant commands for timers, reminders and lists."""

from assistant.features.reminders import list_commands, reminder_commands

COMMANDS = (*reminder_commands.COMMANDS, *list_commands.COMMANDS)
