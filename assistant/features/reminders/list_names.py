"""The names under which lists are stored."""

import re

from assistant.base import wordings

TO_DO = "to-do"
SHOPPING = "shopping"
MAX_LIST_NAME = 100


def proper_name(name: str) -> str:
    """The name under which a list is stored: "My grocery list" is "shopping"."""
    name = " ".join(name.casefold().split())
    name = re.sub(r"^(?:my|the) |\s*\blist$", "", name)
    for usual_name, section in ((TO_DO, "names_of_to_do"), (SHOPPING, "names_of_shopping")):
        if re.fullmatch(wordings.any_of("reminders", section), name):
            return usual_name
    return name
