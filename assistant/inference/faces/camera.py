"""The camera's worker. It holds the device from the first look until its process ends."""

import os
import time
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from assistant.base.errors import Unavailable
from assistant.inference.faces.expression import Expressions, Frame
from assistant.inference.faces.models import EXPRESSION_MODELS

QUEUED_FRAMES = 2  # a driver hands out what it took at the last look first
MOST_DIGITS = 2  # of a camera's number


def _read_frame(capture: cv2.VideoCapture, failure: str) -> Frame:
    has_frame, frame = capture.read()
    if not has_frame:
        raise Unavailable(failure)
    return np.asarray(frame, np.uint8)


class _Webcam:
    """A camera of this machine's, by its number. With none, it is the first."""

    def __init__(self, number: str) -> None:
        self._number = number or "0"
        self._capture = cv2.VideoCapture(int(self._number))
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def frame(self) -> Frame:
        for _ in range(QUEUED_FRAMES):
            self._capture.grab()
        failure = f"Camera {self._number} gives no picture. It may be unplugged, in use, or not allowed."
        return _read_frame(self._capture, failure)


class _VideoFile:
    """A video that stands in for a camera. It plays in real time, over and over."""

    def __init__(self, path: str) -> None:
        self._opened_at = time.monotonic()
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "protocol_whitelist;file"  # a playlist may name hosts
        self._file = Path(os.path.expanduser(path))  # noqa: PTH111  (never raises)
        if not (self._file.is_absolute() and self._file.is_file()):
            raise Unavailable(f"“{path}” is neither a camera's number nor the full path of a video file.")
        self._capture = cv2.VideoCapture(str(self._file), cv2.CAP_FFMPEG)

    def frame(self) -> Frame:
        frames_a_second = self._capture.get(cv2.CAP_PROP_FPS)
        frame_count = max(int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)), 1)
        frames_played = int((time.monotonic() - self._opened_at) * frames_a_second)
        self._capture.set(cv2.CAP_PROP_POS_FRAMES, frames_played % frame_count)
        return _read_frame(self._capture, f"{self._file.name} is no video that can be read.")


def _open_source(name: str) -> _Webcam | _VideoFile:
    cv2.setNumThreads(1)
    if not name or (name.isdecimal() and len(name) <= MOST_DIGITS):
        return _Webcam(name)
    return _VideoFile(name)


@cache
def _open(
    source: str, detector: str, expression: str, expression_id: str
) -> tuple[Expressions, _Webcam | _VideoFile]:
    model = next(model for model in EXPRESSION_MODELS if model.id == expression_id)
    return Expressions(Path(detector), Path(expression), model), _open_source(source)


def look(source: str, detector: str, expression: str, expression_id: str) -> dict[str, float] | None:
    """Takes one frame, and returns the probability of each expression, or None if it shows no clear face.

    `source` is a camera's number or a video's path. `detector` and `expression` are the models' files.
    """
    expressions, camera = _open(source, detector, expression, expression_id)
    return expressions.of(camera.frame())
