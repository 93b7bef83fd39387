"""Fixtures for the features' services, and for filling them with data."""

import pytest

from assistant.features.health.service import Health
from assistant.features.journal.service import Journal
from assistant.features.library.service import Library
from tests.support.bodies import write_exports
from tests.support.importing import add_source, import_path
from tests.support.reading import write_notes


@pytest.fixture
def journal(core):
    return core.service(Journal)


@pytest.fixture
def health(core):
    return core.service(Health)


@pytest.fixture
def library(core, minilm):
    return core.service(Library)


@pytest.fixture
def bring_in(core, tmp_path):
    """Imports a text as a file, or a path."""

    def imported(content, name="journal.txt"):
        if not isinstance(content, str):
            return import_path(core, content)
        path = tmp_path / name
        path.write_text(content, newline="")
        return import_path(core, path)

    return imported


@pytest.fixture
def live(bring_in, tmp_path):
    """Imports the exports of these nights."""
    return lambda nights: bring_in(write_exports(tmp_path / "exports", nights))


@pytest.fixture
def vault(core, library, tmp_path):
    """Writes notes into a watched folder, by their names, and runs the jobs."""

    async def write(notes):
        await add_source(core, write_notes(tmp_path / "vault", notes))
        await core.jobs.run_due()
        return tmp_path / "vault"

    return write
