"""The settings of timers and reminders."""

from assistant.base.setting import Section, Switch

SOUND = Switch(
    "reminders.sound", True, "Chime", "Play a sound when a timer or reminder is due.", section=Section.GENERAL
)
