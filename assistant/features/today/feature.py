from typing import Any

from assistant.core.core import Core
from assistant.core.feature import Feature, Page


def feature(core: Core) -> Feature:
    def page(shell: Any) -> Any:
        from assistant.features.today.page import today_page

        return today_page(shell)

    return Feature(pages=(Page("today", "Today", "chart", page),))
