"""The language that the user has set their system to."""

import locale
import os
import re
import sys


def system_language() -> str:
    """Returns the language's code, such as "de". It is English where the system names none."""
    code = re.match(r"[a-z]{2,3}\b|[a-z]{2,3}(?=_)", _locale_name())
    return code[0] if code else "en"


def _locale_name() -> str:
    if sys.platform == "win32":
        import ctypes

        language = ctypes.WinDLL("kernel32").GetUserDefaultUILanguage() & 0xFFFF  # it returns 16 bits
        return locale.windows_locale.get(language, "")
    if sys.platform == "darwin":
        import AppKit

        preferred = AppKit.NSLocale.preferredLanguages()
        return str(next(iter(preferred), ""))
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return ""
