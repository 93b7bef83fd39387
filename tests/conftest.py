import asyncio
import os

import pytest
from hypothesis import settings

from assistant.app import FEATURES
from assistant.core.core import Core
from assistant.inference.catalogue import STARTER
from tests.support.profile import PATIENCE, ROOT, Profile
from tests.support.server import ScriptedServer
from tests.support.x11 import Editor, Screen

settings.register_profile("steady", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("steady")
MODEL_CACHE = ROOT / ".cache" / "models"


def pytest_sessionstart():
    if "DESKTOP_DIR" not in os.environ:
        pytest.exit(
            "The tests press keys and write to the keyring, so they need their own desktop: use scripts/test."
        )
    for name in list(os.environ):
        if name.startswith("ASSISTANT_") or name.endswith("_API_KEY"):
            del os.environ[name]


@pytest.fixture
def profile(tmp_path):
    """With no model installed."""
    profile = Profile(tmp_path / "home", tmp_path / "models")
    yield profile
    profile.close()


@pytest.fixture(scope="session")
def starter_file(tmp_path_factory):
    Profile(tmp_path_factory.mktemp("installer"), MODEL_CACHE).run("models", "install", "starter")
    return MODEL_CACHE / STARTER.installed_as


@pytest.fixture
def starter(profile, starter_file):
    """Puts the real starter model in the profile's folder."""
    profile.paths.models.mkdir()
    (profile.paths.models / starter_file.name).symlink_to(starter_file)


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
    async with Core(profile.paths, FEATURES).running() as core:
        yield core
    assert not profile.paths.log.exists() or getattr(core, "expects_faults", False), (
        profile.paths.log.read_text()
    )


@pytest.fixture
def eventually():
    async def wait(condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)

    return wait


@pytest.fixture
def screen():
    screen = Screen()
    yield screen
    screen.close()


@pytest.fixture
def editor(tmp_path, screen):
    editor = Editor(tmp_path / "typed", screen)
    yield editor
    editor.close()
