"""The settings of the app as a whole."""

from assistant.base.setting import Choice, Section, Switch

SETUP_DONE = Switch(
    "setup.done", False, "First run finished", "While false, starting the app shows the first run."
)
THEME = Choice(
    "ui.theme",
    "system",
    "Appearance",
    "Light, dark, or whichever the system uses.",
    options={"system": "Follow the system", "light": "Light", "dark": "Dark"},
    also_called=("theme", "dark mode", "light mode"),
    section=Section.GENERAL,
)
START_AT_LOGIN = Switch(
    "app.start_at_login",
    False,
    "Start at login",
    "Wait in the tray, ready for the hotkey. Reminders ring only while it runs.",
    section=Section.GENERAL,
)
