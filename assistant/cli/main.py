"""Arguments and dispatch. Each command imports what it needs, so that `trigger` starts at once."""

import argparse
import io
import os
import sys
from datetime import date
from typing import TypeAlias

from assistant import __version__
from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.imports import import_for_good
from assistant.base.values import Tone
from assistant.cli import library_arguments, writing_arguments

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def day(text: str) -> date:
    """argparse names this function in its message."""
    return date.fromisoformat(text)


def build_parser(*, only_quick: bool = False) -> argparse.ArgumentParser:
    """`only_quick` leaves out all but the start and `trigger`, which a user waits for."""
    parser = argparse.ArgumentParser(
        prog="assistant",
        allow_abbrev=False,
        description="A private desktop assistant. With no command, starts the tray app.",
    )
    parser.add_argument("--version", action="version", version=f"assistant {__version__}")
    parser.add_argument("--background", action="store_true", help="start quietly, as at login")
    parser.add_argument("--home", metavar="DIR", help="the profile's folder, like ASSISTANT_HOME")
    parser.add_argument("--models", metavar="DIR", help="the models' folder, like ASSISTANT_MODELS")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(run="instance.start")

    def command(group: Commands, name: str, run: str, about: str) -> argparse.ArgumentParser:
        added = group.add_parser(name, help=about, description=about)
        added.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object a line"
        )
        added.set_defaults(run=run)
        return added

    def family(name: str, default: str, about: str) -> Commands:
        return command(commands, name, default, about).add_subparsers(metavar="COMMAND")

    commands = parser.add_subparsers(metavar="COMMAND")
    trigger = command(commands, "trigger", "instance.trigger", "do what a hotkey does")
    trigger.add_argument("action", metavar="ACTION", help="a name from `hotkeys list`")
    trigger.add_argument("--release", action="store_true", help="let go of a key that is held to talk")
    if only_quick:
        return parser
    ask = command(commands, "ask", "ask.ask", "ask a question")
    ask.add_argument(
        "text", metavar="TEXT", nargs="+", help="the question, or - to read it from standard input"
    )
    ask.add_argument("--continue", dest="follow_up", action="store_true", help="go on with the latest chat")
    ask.add_argument(
        "--model", dest="to_model", action="store_true", help="ask the model, even if it is a command"
    )
    ask.add_argument(
        "--file", dest="files", metavar="FILE", action="append", default=[], help="attach a text or a picture"
    )
    ask.add_argument("--no-context", action="store_true", help="sense nothing for this question")
    tones = ("auto", *(each.lower() for each in Tone))
    ask.add_argument("--tone", choices=tones, type=str.lower, help="set the chat's tone")
    route = command(commands, "route", "tools.route", "say what each line of input would do, and run nothing")
    route.add_argument("--now", metavar="TIME", help="read times as if it were then (ISO 8601)")
    undo = command(commands, "undo", "tools.undo", "undo the last change")
    undo.add_argument(
        "--import",
        dest="import_id",
        metavar="N",
        type=int,
        nargs="?",
        const=0,
        help="an import of the last week; by default the latest",
    )
    undo.add_argument("--yes", action="store_true", help="undo that import without asking")
    command(commands, "tools", "tools.list_tools", "list the tools with their policies")
    command(commands, "status", "instance.status", "say whether the tray app runs")
    command(commands, "quit", "instance.quit_app", "quit the tray app")
    command(commands, "doctor", "doctor.doctor", "say what works here, and how to fix what does not")
    transcribe = command(
        commands, "transcribe", "transcribe.transcribe", "write down the speech in audio files"
    )
    transcribe.add_argument("files", metavar="FILE", nargs="+", help="WAV, FLAC, MP3, OGG or M4A")

    pause = command(commands, "pause", "privacy.pause", "switch privacy mode on for a while")
    pause.add_argument("minutes", metavar="MINUTES", type=int)
    command(commands, "requests", "privacy.list_requests", "list what has left this machine")
    jobs = family("jobs", "jobs.run", "background work")
    command(jobs, "run", "jobs.run", "do what is due now")
    command(jobs, "list", "jobs.list_failures", "list what has failed")
    command(jobs, "retry", "jobs.retry", "try again what has failed")

    search = command(commands, "search", "search.search", "search chats, the journal, memories and sources")
    search.add_argument("query", metavar="QUERY", nargs="+", help="or - for one a line from standard input")
    search.add_argument("--limit", metavar="N", type=int, default=10, help="the most hits (default: 10)")
    bring_in = command(
        commands, "import", "importing.import_paths", "bring in a journal, an export, a report or a source"
    )
    bring_in.add_argument("paths", metavar="PATH", nargs="+")
    bring_in.add_argument(
        "--yes", action="store_true", help="save what would be asked about, such as a lab report"
    )
    bring_in.add_argument("--date", metavar="DAY", type=day, help="a lab report's day, like 2030-01-31")
    health = family("health", "health.plan", "sleep, recovery, weight and lab results")
    for name, about in (
        ("days", "list every day with any data"),
        ("plan", "say how recovered you are, and what to do about it"),
        ("outcomes", "list past advice, and what came of it"),
        ("connections", "say how sleep, recovery, mood and focus go together"),
        ("labs", "list the lab results"),
        ("accounts", "list the connected accounts"),
        ("sync", "fetch what is new in the connected accounts"),
    ):
        command(health, name, f"health.{name}", about)
    connect = command(
        health, "connect", "health.connect", "connect an account; the secret is read from input"
    )
    connect.add_argument("--client-id", metavar="ID", help="of your own app; default: the last one")
    connect.add_argument("--redirect", metavar="URL", help="the redirect address that your app names")
    for each in (connect, command(health, "disconnect", "health.disconnect", "forget an account's keys")):
        each.add_argument("service", choices=("whoop", "withings"), type=str.lower)
    library_arguments.add_to(family, command)
    writing_arguments.add_to(commands, family, command)
    journal = family("journal", "journal.today", "write and read the journal")
    add_entry = command(journal, "add", "journal.add", "save an entry")
    edit, delete = (
        command(journal, name, f"journal.{name}", f"{name} an entry") for name in ("edit", "delete")
    )
    for each in (edit, delete):
        each.add_argument("id", metavar="ID", type=int, help="its number in a list")
    for each in (add_entry, edit):
        each.add_argument("text", metavar="TEXT", nargs="+", help="or - to read it from standard input")
    delete.add_argument("--yes", action="store_true", help="do not ask first")
    command(journal, "undo", "journal.undo", "take back the last new entry or edit, and print the entry")
    command(journal, "list", "journal.list_all", "print every entry")
    command(journal, "today", "journal.today", "print today's entries")
    command(journal, "recent", "journal.recent", "print the last entries").add_argument(
        "count", metavar="N", type=int, nargs="?", default=10
    )
    command(journal, "stats", "journal.stats", "count entries and days")
    review = command(journal, "review", "journal.review", "print a day's review")
    review.add_argument("day", metavar="DAY", nargs="?", help="default: the last with an entry")
    review.add_argument("--week", action="store_true", help="that of the day's week")

    nudges = family("nudges", "nudges.list_nudges", "what the assistant says first")
    command(nudges, "list", "nudges.list_nudges", "list those that were shown, and what came of them")
    replay = command(nudges, "replay", "nudges.replay_trace", "say which a recorded trace would show")
    replay.add_argument("file", metavar="FILE", help="a sample a line, as JSON")
    replay.add_argument(
        "--answer",
        choices=("accept", "snooze", "dismiss", "ignore"),
        type=str.lower,
        help="answer each so, and learn from it",
    )

    command(commands, "export", "data.export", "write all data as JSON and Markdown").add_argument(
        "folder", metavar="DIR"
    )
    backup = command(commands, "backup", "data.back_up", "copy the database")
    backup.add_argument("file", metavar="FILE")
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")
    restore = command(commands, "restore", "data.restore", "put a backup in the database's place")
    restore.add_argument("file", metavar="FILE", nargs="?", help="default: the newest that the app keeps")
    erase = command(commands, "erase", "data.erase", "erase everything, or forget the last while")
    erase.add_argument("--last", choices=("15m", "1h", "1d"), type=str.lower, help="only this much")
    erase.add_argument(
        "--saves-too", action="store_true", help="with --last: also what was saved or imported on purpose"
    )
    for asking in (restore, erase):
        asking.add_argument("--yes", action="store_true", help="do not ask first")
    encryption = family("encryption", "encryption.status", "encrypt the database")
    for name, about in (
        ("status", "say whether it is encrypted"),
        ("on", "encrypt it, and print the recovery key"),
        ("off", "decrypt it"),
        ("unlock", "read the recovery key from standard input, and put it in the keyring"),
    ):
        command(encryption, name, f"encryption.{name}", about)

    config = family("config", "config.list_settings", "read and change settings")
    command(config, "list", "config.list_settings", "list every setting with its value")
    command(config, "get", "config.get_setting", "print a setting's value").add_argument("key", metavar="KEY")
    change = command(config, "set", "config.set_setting", "change a setting")
    change.add_argument("key", metavar="KEY")
    change.add_argument("value", metavar="VALUE", help="a list is given as JSON")
    change.add_argument("--yes", action="store_true", help="do not ask before a change that deletes data")

    key = family("key", "config.key_status", "keep the server's API key in the system keyring")
    command(key, "status", "config.key_status", "say where the key comes from")
    command(key, "set", "config.set_key", "read the key from standard input, and save it")
    command(key, "remove", "config.remove_key", "forget the key")

    hotkeys = family("hotkeys", "config.list_hotkeys", "read and change hotkeys")
    command(hotkeys, "list", "config.list_hotkeys", "list the actions and their keys")
    command(
        hotkeys, "lines", "config.hotkey_lines", "print what a Wayland desktop's own shortcuts need"
    ).add_argument(
        "desktop",
        nargs="?",
        choices=("gnome", "kde", "sway", "hyprland"),
        type=str.lower,
        help="default: this one",
    )
    change = command(hotkeys, "set", "config.set_hotkey", "change an action's keys")
    change.add_argument("action", metavar="ACTION")
    change.add_argument("combo", metavar="COMBO", help="such as Super+Alt+A, or off, or on")

    mcp = family("mcp", "mcp.list_servers", "manage MCP servers")
    command(mcp, "list", "mcp.list_servers", "list the servers")
    add = command(mcp, "add", "mcp.add_servers", "add the servers of an mcpServers file")
    add.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: standard input")
    for name, about in (("refresh", "list a server's tools again"), ("remove", "remove a server")):
        command(mcp, name, f"mcp.{name}_server", about).add_argument("name", metavar="NAME")

    models = family("models", "models.list_models", "manage the built-in models")
    command(models, "list", "models.list_models", "list the models")
    install = command(models, "install", "models.install", "download a model")
    install.add_argument(
        "name", metavar="NAME", nargs="?", help="a name or a model's file; default: the best that fits"
    )
    command(models, "remove", "models.remove", "delete a downloaded model").add_argument(
        "name", metavar="NAME"
    )
    return parser


def _is_quick(words: list[str]) -> bool:
    while words[:1] in (["--background"], ["--home"], ["--models"]):
        words = words[1 if words[0] == "--background" else 2 :]
    return words[:1] in ([], ["trigger"])


def _use_utf8_in_pipes() -> None:
    """Windows would use its ANSI code page, which lacks most characters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def main() -> int:
    if sys.argv[1:2] == ["--child"] and sys.argv[-1].startswith("assistant."):
        from assistant.base.parent import run_child

        run_child(sys.argv[-1])
    if sys.platform == "win32":
        _use_utf8_in_pipes()
    arguments = build_parser(only_quick=_is_quick(sys.argv[1:])).parse_args()
    for variable, folder in (("ASSISTANT_HOME", arguments.home), ("ASSISTANT_MODELS", arguments.models)):
        if folder:
            os.environ[variable] = folder
    module, function = arguments.run.split(".")
    try:
        status: int | None = getattr(import_for_good(f"assistant.cli.{module}"), function)(arguments)
    except AssistantError as error:
        from assistant.terminal import output

        output.note(str(error))
        return 2 if isinstance(error, InvalidInput) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
        return 141
    return status or 0
