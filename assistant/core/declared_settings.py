"""The list of the settings that the core declares, in the order in which they are shown."""

from typing import Any

from assistant.base.categories import retention_settings, share_switches
from assistant.base.setting import Setting
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.data.keeper import DAILY_BACKUPS
from assistant.core.launcher.settings import WEB_SEARCH
from assistant.core.models import settings as llm
from assistant.core.nudges import settings as nudges
from assistant.core.senses.emotion import settings as emotion
from assistant.core.settings import SETUP_DONE, START_AT_LOGIN, THEME
from assistant.privacy.browsers import INCLUDED_BROWSERS
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PAUSE_ENDS, PRIVACY_MODE
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.privacy.sensors import ACTIVE_APP, IDLE_TIME, SELECTED_TEXT, WINDOW_TITLE


def core_settings() -> list[Setting[Any]]:
    """With those for sharing and keeping each category, a feature's too."""
    return [
        SETUP_DONE,
        THEME,
        START_AT_LOGIN,
        WEB_SEARCH,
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
        *share_switches().values(),
        *retention_settings().values(),
        DAILY_BACKUPS,
    ]
