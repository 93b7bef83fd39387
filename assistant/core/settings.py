"""The settings of the app as a whole, and the list of all that the core declares."""

from typing import Any

from assistant.base.setting import Choice, Section, Setting, Switch
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.data.keeper import DAILY_BACKUPS
from assistant.core.emotion import settings as emotion
from assistant.core.llm import settings as llm
from assistant.core.nudges import settings as nudges
from assistant.privacy.browsers import INCLUDED_BROWSERS
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PAUSE_ENDS, PRIVACY_MODE
from assistant.privacy.retention import KEPT_DAYS
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.privacy.sensors import ACTIVE_APP, IDLE_TIME, SELECTED_TEXT, WINDOW_TITLE
from assistant.privacy.sharing import SHARING

SETUP_DONE = Switch(
    "setup.done", False, "First run finished", "While false, starting the app shows the first run."
)
THEME = Choice(
    "ui.theme",
    "system",
    "Appearance",
    "Light, dark, or whichever the system uses.",
    options={"system": "Follow the system", "light": "Light", "dark": "Dark"},
    section=Section.GENERAL,
)
START_AT_LOGIN = Switch(
    "app.start_at_login",
    False,
    "Start at login",
    "Wait in the tray, ready for the hotkey.",
    section=Section.GENERAL,
)
CORE_SETTINGS: tuple[Setting[Any], ...] = (
    SETUP_DONE,
    THEME,
    START_AT_LOGIN,
    *llm.ALL,
    COMMANDS_ENABLED,
    PRIVACY_MODE,
    ACTIVE_APP,
    IDLE_TIME,
    WINDOW_TITLE,
    SELECTED_TEXT,
    SCREEN_CAPTURE,
    *emotion.ALL,
    *nudges.ALL,
    EXCLUDED_APPS,
    EXCLUDED_TITLES,
    INCLUDED_BROWSERS,
    PAUSE_ENDS,
    *SHARING.values(),
    *KEPT_DAYS.values(),
    DAILY_BACKUPS,
)
