"""The rows that the app has of itself: its pages, settings and actions, and what Enter can do with a text."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import quote_plus

from msgspec.structs import replace

from assistant.base.setting import Setting
from assistant.base.text import one_line
from assistant.core.control.actions import Action
from assistant.core.launcher.ordering import ASK, COMMAND, WEB
from assistant.core.launcher.rows import Fill, Row, RowAction, Send, SetOff, Show
from assistant.core.launcher.settings import SEARCH_ADDRESSES, WEB_SEARCH
from assistant.core.tools.step import Call

LONGEST_TITLE = 200
LONGEST_WEB_SEARCH = 300
OF_A_COMMAND = 2.0  # its fit, which nothing else reaches
OF_A_COMMAND_THAT_ASKS = 0.85  # so the whole name of an application comes first
THINGS_TO_TRY = (
    ("remind me to stretch in an hour", "bell"),
    ("5 miles in km", "ruler"),
    ("journal: a good start to the day", "book"),
)
# What a page of Settings has that is no declared setting.
ON_THEIR_PAGES = {
    "Model": ("API key", "Server"),
    "Voice": ("Microphone", "Dictation"),
    "Hotkeys": ("Keyboard shortcuts",),
    "Your data": ("Backup", "Restore", "Export", "Erase everything", "Delete my data", "Encryption"),
    "Connections": ("Notion", "Granola", "Fathom"),
    "Calendar": ("ICS file or address",),
}
ACTION = "action"
DO_IT = RowAction("Do it", Send())


def command_row(action: str, icon: str, *, is_complete: bool) -> Row:
    fit = OF_A_COMMAND if is_complete else OF_A_COMMAND_THAT_ASKS
    return Row(COMMAND, "", one_line(action, LONGEST_TITLE), icon, (DO_IT,), kind_label="Command", fit=fit)


def ask_row(*, instead_of_a_command: bool) -> Row:
    title = "Ask the model instead" if instead_of_a_command else "Ask"
    return Row(ASK, "", title, "spark", (RowAction("Ask", Send(to_model=instead_of_a_command)),))


def web_rows(text: str, engine: str) -> list[Row]:
    if engine not in SEARCH_ADDRESSES or len(text) > LONGEST_WEB_SEARCH:
        return []
    search = RowAction("Search", Call("open_url", {"url": SEARCH_ADDRESSES[engine] + quote_plus(text)}))
    return [Row(WEB, "", "Search the web", "globe", (search,), kind_label=WEB_SEARCH.options[engine])]


def rows_to_try() -> list[Row]:
    return [
        Row("example", text, text, icon, (RowAction("Try it", Fill(text)),), kind_label="Try")
        for text, icon in THINGS_TO_TRY
    ]


def page_row(page_id: str, title: str, icon: str) -> Row:
    return _opening("page", page_id, title, icon, partial(_open_page, page_id), "Page", 0.02)


def setting_rows(sections: Sequence[str], settings: Sequence[Setting[Any]]) -> list[Row]:
    """There are many, with common words in them, so they weigh little."""
    rows = [_opening("page", "settings", "Settings", "sliders", partial(_open_settings, None, ""), "Page", 0)]
    for title in sections:
        show = partial(_open_settings, title, "")
        row = _opening("setting", title, f"{title} settings", "sliders", show, "Settings", -0.1)
        rows.append(replace(row, aliases=ON_THEIR_PAGES.get(title, ())))
    for each in settings:
        if each.section:
            show = partial(_open_settings, each.section, each.label)
            where = f"Settings · {each.section}"
            row = _opening("setting", each.key, each.label, "sliders", show, where, -0.25)
            rows.append(replace(row, aliases=each.also_called))
    return rows


def action_rows(actions: Sequence[Action]) -> list[Row]:
    return [
        Row(
            ACTION,
            action.name,
            action.label,
            "bolt",
            (RowAction("Do it", SetOff(action.name)),),
            kind_label="Action",
            is_learnt=True,
        )
        for action in actions
        if action.has_a_row
    ]


async def quit_rows(text: str) -> list[Row]:
    """Only the whole word finds it, since no reminder rings once the app has quit."""
    if text.strip().lower() not in ("quit", "exit", "quit assistant"):
        return []
    leave = RowAction("Quit", Show(lambda shell: shell.quit()))
    return [Row(ACTION, "quit", "Quit Assistant", "power", (leave,), kind_label="Action", fit=1)]


def _opening(kind: str, name: str, title: str, icon: str, show: Any, kind_label: str, weight: float) -> Row:
    actions = (RowAction("Open", Show(show)),)
    return Row(kind, name, title, icon, actions, kind_label=kind_label, weight=weight, is_learnt=True)


def _open_page(page_id: str, shell: Any) -> None:
    shell.open_page(page_id)


def _open_settings(section: str | None, label: str, shell: Any) -> None:
    shell.open_settings(section, label)
