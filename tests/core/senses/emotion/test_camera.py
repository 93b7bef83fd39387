import asyncio
from pathlib import Path

import numpy as np
import psutil
import pytest

from assistant.base.errors import PrivacyRefusal
from assistant.base.values import EmotionState, Permission, PermissionStatus
from assistant.core.senses.emotion import face
from assistant.inference.faces.expression import Expressions, FaceFinder, cut_out, model_input
from assistant.inference.faces.models import MINI_XCEPTION, MOBILEFACENET
from assistant.privacy.camera import Camera, FaceModels
from assistant.privacy.permissions import ConsentNeeded
from tests.support.faces import SAMPLES, film, install_face_models, needs_faces, portrait
from tests.support.profile import until
from tests.support.x11 import xdotool


def is_held(file, parent=None):
    def holds(process):
        try:
            return any(each.path == file for each in process.open_files())
        except psutil.Error:
            return False

    return any(map(holds, (parent or psutil.Process()).children()))


@needs_faces
def test_expressions_are_read_from_one_face_only():
    expressions = Expressions(SAMPLES / "yunet.onnx", SAMPLES / "mini_xception.onnx", MINI_XCEPTION)
    smile, neutral = (expressions.of(portrait(name)) for name in ("smile", "neutral"))
    assert smile["happy"] > 0.9 and neutral["happy"] < 0.1 and neutral["neutral"] > smile["neutral"]
    assert sum(neutral.values()) == pytest.approx(1)
    assert expressions.of(np.zeros((480, 640, 3), np.uint8)) is None
    assert expressions.of(np.hstack([portrait("smile")[:300, 80:380]] * 2)) is None


@needs_faces
def test_the_default_models_input_is_aligned_as_its_entry_says():
    finder, frame = FaceFinder(SAMPLES / "yunet.onnx"), portrait("smile")
    crop = cut_out(frame, finder.only_face(frame), MOBILEFACENET)
    landmarks = finder.only_face(np.pad(crop, ((50, 50), (50, 50), (0, 0))))[4:].reshape(5, 2) - 50
    assert np.abs(landmarks - MOBILEFACENET.landmarks).max() < 8
    given = model_input(crop, MOBILEFACENET)
    assert given.shape == (1, 3, 112, 112) and -1 <= given.min() < 0 < given.max() <= 1
    assert given[0, 0, 56, 56] > given[0, 2, 56, 56]  # skin has more red than blue


async def test_the_gate_needs_consent_and_closes_on_privacy_mode(core, change, eventually):
    camera, inside = Camera(core.privacy, core.permissions), asyncio.Event()

    async def hold():
        async with camera.open("0", FaceModels(Path(), Path(), "")):
            inside.set()
            await asyncio.Event().wait()

    with pytest.raises(ConsentNeeded):
        await hold()
    await change(emotion__camera=True)
    holding = asyncio.ensure_future(hold())
    await inside.wait()
    await core.privacy.toggle()
    await eventually(holding.cancelled)
    with pytest.raises(PrivacyRefusal):
        await hold()


@needs_faces
async def test_a_film_stands_in_and_is_released_whenever_it_is_off(
    profile, core, change, tmp_path, eventually, monkeypatch
):
    monkeypatch.setattr(face, "FRAME_SECONDS", 0.01)
    install_face_models(profile)
    core.start_watching()
    await change(emotion__camera_source=(video := film(tmp_path / "face.avi")), emotion__camera=True)
    record = core.permissions.record
    for close, reopen in (
        (core.camera.toggle, core.camera.toggle),
        (core.privacy.toggle, core.privacy.toggle),
        (lambda: record(Permission.CAMERA, PermissionStatus.DENIED), lambda: change(emotion__camera=True)),
    ):
        await eventually(lambda: core.emotions.reading)
        assert core.emotions.reading.state is EmotionState.NEUTRAL and core.camera.is_open and is_held(video)
        await close()
        await eventually(lambda: not core.camera.is_open)
        assert not is_held(video) and core.emotions.reading is None
        await reopen()
    (tmp_path / "notes.txt").write_text("No film.")
    for source, problem in (("film.avi", "nor the full path"), (str(tmp_path / "notes.txt"), "is no video")):
        await change(emotion__camera_source=source)
        await eventually(lambda problem=problem: problem in core.camera.problem and not core.camera.is_open)
    assert {each.suffix for each in profile.paths.home.rglob("*.*")} <= {".db", ".db-wal", ".db-shm", ".lock"}


@needs_faces
def test_the_hotkey_asks_first_and_then_switches_the_camera(profile, screen, tmp_path):
    install_face_models(profile)
    profile.configure({"setup.done": True, "emotion.camera_source": (video := film(tmp_path / "face.avi"))})
    app = profile.start_app()
    xdotool("key", "super+alt+k")
    screen.wait_for_focus("Use the camera?")
    assert not app.children()
    xdotool("key", "Tab", "Return")
    for is_on in (True, False, True):
        until(lambda is_on=is_on: is_held(video, app) == is_on)
        xdotool("key", "super+alt+k")
    profile.quit_app()
