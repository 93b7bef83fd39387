"""Fixtures for scripted servers on loopback."""

import pytest

from tests.support.server import ScriptedServer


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
def proxy(monkeypatch):
    """Stands in for every other machine: requests that leave this one arrive here."""
    proxy = ScriptedServer()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.origin)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    yield proxy
    proxy.close()
