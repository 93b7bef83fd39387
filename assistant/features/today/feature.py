from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page, view


def feature(core: Core) -> Feature:
    return Feature(pages=(Page("today", "Today", "chart", view(f"{__package__}.page:today_page")),))
