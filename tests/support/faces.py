"""Two portraits and two small face models. They are others' work, and so not in this repository."""

import os
from pathlib import Path

import cv2
import pytest

from tests.support.profile import ROOT

SAMPLES = Path(os.environ.get("FACE_SAMPLES", ROOT.parent / "shared/data/faces"))
needs_faces = pytest.mark.skipif(not SAMPLES.is_dir(), reason="FACE_SAMPLES names no folder")


def portrait(name):
    return cv2.imread(str(SAMPLES / f"{name}.jpg"))


def film(file, name="smile"):
    """Two seconds of a portrait, in a webcam's size."""
    face = portrait(name)
    face = cv2.resize(face, (face.shape[1] * 480 // face.shape[0], 480))
    frame = cv2.copyMakeBorder(face, 0, 0, 0, 640 - face.shape[1], cv2.BORDER_REPLICATE)
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for _ in range(20):
        writer.write(frame)
    writer.release()
    return str(file)


def install_face_models(profile):
    for name in ("yunet", "mini_xception"):
        profile.run("models", "install", SAMPLES / f"{name}.onnx")
