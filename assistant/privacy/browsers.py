"""Telling a browser's ordinary windows from its private ones. Most browsers give no way to."""

import re

from assistant.base.setting import Section, TextList
from assistant.native.browsers import installed_browsers

INCLUDED_BROWSERS = TextList(
    "privacy.included_browsers",
    (),
    "Look into these browsers",
    "Chrome and most others do not show which windows are private, so only their name is sensed. "
    "Name one here to sense its windows, private ones too.",
    section=Section.PRIVACY,
)
_BROWSER = re.compile(
    r"chrom(?:e|ium)|firefox|librewolf|waterfox|floorp|vivaldi|msedge|qutebrowser|epiphany|falkon|konqueror"
    r"|duckduckgo|thorium|seamonkey|pale ?moon|midori|yandex"
    r"|whale|nyxt|luakit|maxthon|slimjet|iridium|cromite|icecat"
    r"|(?<![a-z])(?:brave|edge|opera|safari|zen|arc|orion|comet|helium)(?![a-z])"
    r"|(?<!db )(?<!file )(?<![a-z])browser(?![a-z])"
)
# These end an ordinary window's title with their bare name, and add to it for a private one, in any language.
_ORDINARY_TITLE = re.compile(
    r"(?:^| [-–—] )(?:Mozilla Firefox|Firefox Developer Edition|LibreWolf|Waterfox)$"
)
_MARKS_PRIVATE_WINDOWS = re.compile(r"firefox|librewolf|waterfox")


def is_browser(app: str | None) -> bool:
    """Tells by a well-known name, or because the desktop opens web addresses with the application."""
    name = (app or "").lower()
    return bool(_BROWSER.search(name)) or name in installed_browsers()


def may_be_private(app: str | None, title: str) -> bool:
    """True of a browser's window that cannot be shown to be an ordinary one."""
    is_shown_ordinary = _MARKS_PRIVATE_WINDOWS.search((app or "").lower()) and _ORDINARY_TITLE.search(title)
    return is_browser(app) and not is_shown_ordinary
