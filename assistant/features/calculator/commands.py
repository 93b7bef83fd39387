"""The instant commands for arithmetic, units and the time."""

from assistant.features.calculator import arithmetic_command, clock_command, units_command

COMMANDS = (arithmetic_command.COMMAND, units_command.COMMAND, clock_command.COMMAND)
