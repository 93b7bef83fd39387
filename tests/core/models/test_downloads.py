import asyncio
import hashlib
import shutil
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from assistant.base.errors import DownloadError, InvalidInput
from assistant.core.models.manager import DownloadProgress
from assistant.core.models.settings import MODEL
from assistant.inference.catalogue import QWEN_1_7B, QWEN_4B, STARTER, HubFile, Model
from tests.support.server import CUT, Reply, refuses

CONTENT = bytes(range(256)) * 400
HALF = len(CONTENT) // 2


def model(name):
    file = HubFile(f"{name}.gguf", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
    return Model(name, name.title(), "", f"org/{name}", "main", (file,), file.name, 0)


def file_reply(*steps, status=200):
    return Reply(list(steps), status, "application/octet-stream")


LARGE, SMALL = model("large"), model("small")


@pytest.fixture
def hub(server, core, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", server.origin)
    core.models.catalogue = (LARGE, SMALL)
    return server


@pytest.mark.parametrize(
    ("memory", "disk", "best"),
    [
        (16, 100, QWEN_4B),
        (7.6, 100, QWEN_4B),
        (5.8, 100, QWEN_1_7B),
        (16, 2.3, QWEN_1_7B),
        (3.8, 100, STARTER),
        (16, 1, STARTER),
    ],
)
async def test_the_best_model_that_fits_is_picked(core, monkeypatch, memory, disk, best):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=memory * 1e9))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=disk * 1e9))
    assert core.models.recommended() == best


async def test_a_download_follows_the_redirect_and_reports_progress(core, hub):
    events = []
    core.events.subscribe(events.append)
    hub.will(Reply([], 302, headers={"Location": "/cdn"}), file_reply(CONTENT[:HALF], CONTENT[HALF:]))
    assert await core.models.install() == core.models.chosen() == LARGE
    assert core.models.folder.path_of(LARGE).read_bytes() == CONTENT
    received = [event.received for event in events if isinstance(event, DownloadProgress)]
    assert received == sorted(received) and (received[0], received[-1]) == (0, len(CONTENT))


async def test_a_refused_model_gives_way_to_the_next_smaller_and_says_so(core, hub):
    hub.will(refuses(403), file_reply(CONTENT), refuses(403))
    assert await core.models.install() == SMALL
    assert core.models.notes == (
        "The model hub refused Large (status 403). Taking the next smaller model, Small.",
    )
    with pytest.raises(DownloadError, match="Small stays installed"):
        await core.models.install(LARGE)


async def test_an_upgrade_takes_over_from_a_model_that_was_chosen_by_name(core, hub):
    hub.routes[".gguf"] = file_reply(CONTENT)
    assert await core.models.install_and_use(SMALL) == core.models.chosen() == SMALL
    assert await core.models.install_and_use() == core.models.chosen() == LARGE


@pytest.mark.parametrize(
    "rest", [file_reply(CONTENT[HALF:], status=206), file_reply(CONTENT)], ids=["range", "whole"]
)
async def test_a_cut_download_is_not_used_and_resumes(core, hub, rest):
    hub.will(file_reply(CONTENT[:HALF], CUT), rest)
    with pytest.raises(DownloadError, match="goes on where it stopped"):
        await core.models.install()
    assert core.models.needs_download()
    await core.models.install()
    assert hub.requests[1].headers["Range"] == f"bytes={HALF}-"
    assert core.models.folder.path_of(LARGE).read_bytes() == CONTENT


@pytest.mark.parametrize(
    "body", [CONTENT[::-1], CONTENT * 2, b"<html>Log in</html>"], ids=["wrong", "long", "short"]
)
async def test_wrong_bytes_are_thrown_away(profile, core, hub, body):
    hub.will(file_reply(body))
    with pytest.raises(DownloadError, match="checksum"):
        await core.models.install()
    assert list(profile.paths.models.rglob("*.gguf*")) == []


async def test_cancelling_leaves_nothing(profile, core, hub, eventually):
    hub.will(file_reply(CONTENT[:HALF], hub.never))
    installing = asyncio.ensure_future(core.models.install())
    await eventually(lambda: core.models.progress and core.models.progress.received)
    await core.models.cancel_download()
    await asyncio.wait([installing])
    assert list(profile.paths.models.rglob("*.gguf*")) == []
    assert core.models.progress is None and core.models.needs_download()


async def test_only_a_gguf_file_is_taken_as_ones_own_model(core, tmp_path):
    (file := tmp_path / "notes.gguf").write_text("notes")
    with pytest.raises(InvalidInput, match="not a GGUF"):
        await core.models.use_file(file)
    assert core.settings.get(MODEL) == ""


async def test_a_large_download_is_taken_only_by_name(core, hub):
    huge = replace(model("huge"), only_by_name=True)
    core.models.catalogue = (LARGE, huge, SMALL)
    hub.will(refuses(403), file_reply(CONTENT), file_reply(CONTENT))
    assert await core.models.install() == SMALL
    assert await core.models.install(huge) == huge
