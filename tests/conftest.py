import asyncio
import os
import subprocess
import sys
import tempfile
import time

import pytest
from filelock import FileLock
from hypothesis import settings

from assistant.app import FEATURES
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from assistant.core.core import Core
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Decision
from assistant.core.turns.turn_log import begin_outside_chat
from assistant.features.health.service import Health
from assistant.features.journal.feature import Journal
from assistant.features.library.service import Library
from assistant.inference.catalogue import MINILM, STARTER
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.models import PIPER_VOICES, VOICE_DETECTOR, WHISPER_MODELS
from assistant.inference.speech.whisper import Whisper
from tests.support import isolation
from tests.support.bodies import write_exports
from tests.support.desktop import Desktop
from tests.support.importing import add_source, import_path
from tests.support.profile import PATIENCE, ROOT, Profile
from tests.support.reading import write_notes
from tests.support.server import ScriptedServer
from tests.support.sound import pactl, spoken
from tests.support.terminals import Terminals
from tests.support.x11 import Editor, Screen

pytest_plugins = ["tests.support.window_fixtures"]
settings.register_profile("steady", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("steady")
MODEL_CACHE = ROOT / ".cache" / "models"
DESKTOP = pytest.StashKey[Desktop]()


def pytest_sessionstart(session):
    config = session.config
    if config.pluginmanager.has_plugin("dsession"):  # this process only hands tests out
        return
    for name in list(os.environ):
        if name.startswith("ASSISTANT_") or name.endswith("_API_KEY"):
            del os.environ[name]
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    isolation.isolate(folder.name)
    config.stash[DESKTOP] = Desktop(folder.name)
    config.stash[DESKTOP].leave()
    config.add_cleanup(config.stash[DESKTOP].close)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A hook and no fixture, since Qt's application is made before any fixture of a test."""
    desktop = item.config.stash[DESKTOP]
    if {"desktop", "qapp"} & set(item.fixturenames):
        desktop.enter()
    else:
        desktop.leave()


@pytest.fixture
def desktop():
    """Asks for the private desktop, with its screen, keyring and sound. A pure rule's test does without."""


@pytest.fixture(autouse=True)
def no_real_service():
    """A default address must never lead a test, or a program that it starts, to a real service."""
    yield
    assert isolation.take_attempts() == []


@pytest.fixture
def profile(tmp_path, desktop):
    """With no model installed."""
    profile = Profile(tmp_path / "home", tmp_path / "models")
    yield profile
    profile.close()


def installed(model, tmp_path_factory):
    MODEL_CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(MODEL_CACHE.with_suffix(".lock")):  # tests run two at a time
        if not (MODEL_CACHE / model.installed_as).exists():
            folders = ["--home", tmp_path_factory.mktemp("installer"), "--models", MODEL_CACHE]
            command = [sys.executable, "-m", "assistant", *folders, "models", "install", model.id]
            subprocess.run(command, env=isolation.for_installing(), stdin=subprocess.DEVNULL, check=True)
    return MODEL_CACHE / model.installed_as


@pytest.fixture(scope="session")
def starter_file(tmp_path_factory):
    return installed(STARTER, tmp_path_factory)


@pytest.fixture(scope="session")
def minilm_folder(tmp_path_factory):
    return installed(MINILM, tmp_path_factory)


@pytest.fixture
def minilm(profile, minilm_folder):
    profile.paths.models.mkdir()
    (profile.paths.models / minilm_folder.name).symlink_to(minilm_folder)


@pytest.fixture
def commands(profile, served, minilm):
    """Instant commands, with the scripted server as the model."""
    profile.configure({"commands.enabled": True})


@pytest.fixture
def starter(profile, starter_file, minilm):
    """Puts the real starter model in the profile's folder."""
    (profile.paths.models / starter_file.name).symlink_to(starter_file)


@pytest.fixture(scope="session")
def speech_models(tmp_path_factory):
    models = (WHISPER_MODELS["base"], VOICE_DETECTOR, PIPER_VOICES["ljspeech"])
    return [installed(model, tmp_path_factory) for model in models]


@pytest.fixture(scope="session")
def models(speech_models):
    """Whisper and the voice detector, in this process."""
    return Whisper(speech_models[0]), VoiceDetector(speech_models[1])


@pytest.fixture
def clip(profile, speech_models, minilm):
    """Installs the speech models, and gives a function from a text to a WAV file of it."""
    for model in speech_models:
        (profile.paths.models / model.name).symlink_to(model)
    return lambda text: spoken(text, MODEL_CACHE)


@pytest.fixture
def headset(desktop):
    """A function that plugs a second microphone in. It returns the one that pulls it out."""
    modules = []

    def plug_in(rate=44_100):
        modules.append(
            pactl("load-module", "module-null-sink", "sink_name=headset_feed", f"rate={rate}", "norewinds=1")
        )
        about = "source_properties=device.description=Headset"
        modules.append(
            pactl(
                "load-module",
                "module-remap-source",
                "source_name=headset",
                "master=headset_feed.monitor",
                about,
            )
        )
        return lambda: pactl("unload-module", modules.pop().strip())

    yield plug_in
    for module in reversed(modules):
        pactl("unload-module", module.strip())
    pactl("set-default-source", "mic")


@pytest.fixture
def server():
    server = ScriptedServer()
    yield server
    server.close()


@pytest.fixture
def served(profile, server):
    """The scripted server, chosen as the profile's model."""
    profile.use_server(server)
    return server


@pytest.fixture
async def core(profile):
    profile.prepare_database()
    async with Core(profile.paths, FEATURES).running() as core:
        yield core
    assert not profile.paths.log.exists() or getattr(core, "expects_faults", False), (
        profile.paths.log.read_text()
    )


@pytest.fixture
def say(core):
    def ask(text, chat=None, context=None):
        return asyncio.ensure_future(
            core.orchestrator.ask(text, chat or Chat(), Trigger.USER_HOTKEY, context)
        )

    return ask


@pytest.fixture
def call(core):
    """Calls a tool as the user, who approves if asked, and gives the step."""

    def approve(step):
        if step.approval:
            core.executor.decide(step.approval, Decision.ONCE)

    async def execute(tool, **args):
        core.executor.attended, private = True, core.privacy.is_on
        session = await core.database.write(lambda db: begin_outside_chat(db, Trigger.UI_CLICK, private))
        return await core.executor.execute(Call(tool, args), Caller(session, private), approve)

    return execute


@pytest.fixture
def zone(monkeypatch):
    """Moves this machine to a time zone."""

    def move(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def eventually():
    async def wait(condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)

    return wait


@pytest.fixture
def screen(desktop):
    screen = Screen()
    yield screen
    screen.close()


@pytest.fixture
def terminals(tmp_path, screen):
    terminals = Terminals(tmp_path, screen)
    yield terminals
    terminals.close()


@pytest.fixture
def change(core):
    """Sets settings by their keys, with two underscores for the dot."""
    return lambda **values: core.settings.set_many(
        {core.settings.find(key.replace("__", ".")): value for key, value in values.items()}
    )


@pytest.fixture
def editor(tmp_path, screen):
    editor = Editor(tmp_path / "typed", screen)
    yield editor
    editor.close()


@pytest.fixture
def journal(core):
    return core.service(Journal)


@pytest.fixture
def bring_in(core, tmp_path):
    """Imports a text as a file, or a path."""

    def imported(content, name="journal.txt"):
        if isinstance(content, str):
            (tmp_path / name).write_text(content, newline="")
        path = tmp_path / name if isinstance(content, str) else content
        return import_path(core, path)

    return imported


@pytest.fixture
def health(core):
    return core.service(Health)


@pytest.fixture
def live(bring_in, tmp_path):
    """Imports the exports of these nights."""
    return lambda nights: bring_in(write_exports(tmp_path / "exports", nights))


@pytest.fixture
def proxy(monkeypatch):
    """Stands in for every other machine: requests that leave this one arrive here."""
    proxy = ScriptedServer()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.origin)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    yield proxy
    proxy.close()


@pytest.fixture
def library(core, minilm):
    return core.service(Library)


@pytest.fixture
def vault(core, library, tmp_path):
    """Writes notes into a watched folder, by their names, and runs the jobs."""

    async def write(notes):
        await add_source(core, write_notes(tmp_path / "vault", notes))
        await core.jobs.run_due()
        return tmp_path / "vault"

    return write
