"""Joins each command to the services that it uses. A command's module is imported only when it is needed."""

from functools import partial

from assistant.cli.headless import CommandSession, in_holding_process
from assistant.core.core import Core
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.terminal.downloads import CommandModel, Downloads


def declare_commands(session: CommandSession, commands: Commands, name: str) -> None:
    """Declares the command of this name. If there is none, it declares all, for the help or the error."""
    of_features = [feature.terminal for feature in session.core.features if feature.terminal]
    groups = [*_built_in(session), *of_features]
    named = [group for group in groups if name in group.names]
    for group in named or groups:
        group.declare(commands)


def _built_in(session: CommandSession) -> list[TerminalCommands]:
    core = session.core
    return [
        TerminalCommands(("ask",), partial(_ask, session)),
        TerminalCommands(("route", "undo", "tools"), partial(_tools, core)),
        TerminalCommands(("search",), partial(_search, core)),
        TerminalCommands(("find",), partial(_find, core)),
        TerminalCommands(("import",), partial(_importing, core)),
        TerminalCommands(("doctor",), partial(_doctor, session)),
        TerminalCommands(("config", "key"), partial(_config, core)),
        TerminalCommands(("hotkeys",), partial(_hotkeys, core)),
        TerminalCommands(("models",), partial(_models, core)),
        TerminalCommands(("pause", "requests"), partial(_privacy, core)),
        TerminalCommands(("nudges",), partial(_nudges, core)),
        TerminalCommands(("guardrails",), partial(_guardrails, core)),
        TerminalCommands(("jobs",), partial(_jobs, core)),
        TerminalCommands(("export", "backup", "restore", "erase"), partial(_data, session)),
        TerminalCommands(("encryption",), partial(_encryption, core)),
    ]


def _downloads(core: Core) -> Downloads:
    return Downloads(core.models, core.events)


def _command_model(core: Core) -> CommandModel:
    return CommandModel(core.settings, core.models.folder, core.helper_models)


def _ask(session: CommandSession, commands: Commands) -> None:
    from assistant.cli.ask import AskCommand
    from assistant.cli.turn_report import TurnReport

    core = session.core
    report = TurnReport(core.paths.home, core.executor, core.models, core.events)
    AskCommand(
        session.run,
        core.orchestrator,
        core.chats,
        core.router,
        core.llm,
        core.context,
        core.emotions,
        _command_model(core),
        _downloads(core),
        report,
    ).declare(commands)


def _tools(core: Core, commands: Commands) -> None:
    from assistant.cli.tools import ToolCommands

    ToolCommands(core.router, core.executor, core.orchestrator, core.imports, _command_model(core)).declare(
        commands
    )


def _find(core: Core, commands: Commands) -> None:
    from assistant.cli.find import FindCommand

    FindCommand(core.launcher, _command_model(core)).declare(commands)


def _search(core: Core, commands: Commands) -> None:
    from assistant.cli.search import SearchCommand

    SearchCommand(core.search, _downloads(core)).declare(commands)


def _importing(core: Core, commands: Commands) -> None:
    from assistant.cli.importing import ImportCommand

    ImportCommand(core.imports).declare(commands)


def _doctor(session: CommandSession, commands: Commands) -> None:
    from assistant.cli.doctor import DoctorCommand
    from assistant.core.doctor import Doctor

    core = session.core
    of_features = [feature.examine for feature in core.features if feature.examine]
    doctor = Doctor(
        core.paths,
        core.database,
        core.secrets,
        core.settings,
        core.permissions,
        core.sensors,
        core.hotkeys,
        core.llm,
        core.models.folder,
        core.worker,
        of_features,
    )
    DoctorCommand(session.run, core.paths.home, doctor).declare(commands)


def _config(core: Core, commands: Commands) -> None:
    from assistant.cli.config import ConfigCommands

    ConfigCommands(core.settings, core.data, core.keys).declare(commands)


def _hotkeys(core: Core, commands: Commands) -> None:
    from assistant.cli.hotkeys import HotkeyCommands

    HotkeyCommands(core.hotkeys, core.paths).declare(commands)


def _models(core: Core, commands: Commands) -> None:
    from assistant.cli.models import ModelCommands

    ModelCommands(core.models, core.settings, _downloads(core)).declare(commands)


def _privacy(core: Core, commands: Commands) -> None:
    from assistant.cli.privacy import PrivacyCommands

    PrivacyCommands(core.privacy, core.outbound).declare(commands)


def _nudges(core: Core, commands: Commands) -> None:
    from assistant.cli.nudges import NudgeCommands

    NudgeCommands(core.nudges, core.settings, core.privacy).declare(commands)


def _guardrails(core: Core, commands: Commands) -> None:
    from assistant.cli.guardrails import GuardrailCommands

    GuardrailCommands(core.guardrails).declare(commands)


def _jobs(core: Core, commands: Commands) -> None:
    from assistant.cli.jobs import JobCommands

    JobCommands(core.jobs, core.data).declare(commands)


def _data(session: CommandSession, commands: Commands) -> None:
    from assistant.cli.data import DataCommands

    core = session.core
    DataCommands(
        session.run, in_holding_process, core.paths, core.database, core.data, core.retention
    ).declare(commands)


def _encryption(core: Core, commands: Commands) -> None:
    from assistant.cli.encryption import EncryptionCommands

    EncryptionCommands(in_holding_process, core.paths).declare(commands)
