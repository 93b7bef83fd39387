"""The launcher's setting, and how its history is kept."""

from assistant.base.categories import Category
from assistant.base.setting import Choice, Section

LAUNCHER_DATA = Category(
    "LAUNCHER",
    "What you opened from the overlay",
    kept_days=90,
    expiry="Days for which it ranks the overlay's rows.",
)
WEB_SEARCH = Choice(
    "launcher.web_search",
    "duckduckgo",
    "Search the web with",
    "For the overlay's last row. Nothing is sent until you choose that row.",
    options={
        "duckduckgo": "DuckDuckGo",
        "google": "Google",
        "bing": "Bing",
        "kagi": "Kagi",
        "none": "Nothing",
    },
    section=Section.GENERAL,
)
SEARCH_ADDRESSES = {
    "duckduckgo": "https://duckduckgo.com/?q=",
    "google": "https://www.google.com/search?q=",
    "bing": "https://www.bing.com/search?q=",
    "kagi": "https://kagi.com/search?q=",
}
