from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page


def feature(core: Core) -> Feature:
    return Feature(pages=(Page("today", "Today", "chart", view(f"{__package__}.page:today_page")),))
