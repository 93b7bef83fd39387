from datetime import date

import pytest

from tests.support.importing import import_path


@pytest.fixture
def confirm(core):
    """Imports a lab report and agrees to its preview. A `day` is given to it as `--date` does."""

    def confirm(file, day=None):
        async def agree(preview, report):
            return preview.dated(report, date.fromisoformat(day)) if day else report

        return import_path(core, file, confirm=agree)

    return confirm
