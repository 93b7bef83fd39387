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


class Source:
    def __init__(self, name: str) -> None:
        cv2.setNumThreads(1)
        self._is_file, self._opened_at = (
            not (name.isdecimal() and len(name) < 3) and bool(name),
            time.monotonic(),
        )
        if self._is_file:
            os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = (
                "protocol_whitelist;file"  # a playlist may name hosts
            )
            file = Path(os.path.expanduser(name))  # noqa: PTH111  (never raises)
            if not (file.is_absolute() and file.is_file()):
                raise Unavailable(f"“{name}” is neither a camera's number nor the full path of a video file.")
            self._capture = cv2.VideoCapture(str(file), cv2.CAP_FFMPEG)
            self._failure = f"{file.name} is no video that can be read."
        else:
            self._capture = cv2.VideoCapture(int(name or 0))
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
            self._failure = (
                f"Camera {name or 0} gives no picture. It may be unplugged, in use, or not allowed."
            )

    def frame(self) -> Frame:
        if self._is_file:  # it plays in real time, over and over
            rate, count = (self._capture.get(each) for each in (cv2.CAP_PROP_FPS, cv2.CAP_PROP_FRAME_COUNT))
            position = int((time.monotonic() - self._opened_at) * rate) % max(int(count), 1)
            self._capture.set(cv2.CAP_PROP_POS_FRAMES, position)
        else:
            for _ in range(QUEUED_FRAMES):
                self._capture.grab()
        has_frame, frame = self._capture.read()
        if not has_frame:
            raise Unavailable(self._failure)
        return np.asarray(frame, np.uint8)


@cache
def _open(source: str, detector: str, expression: str, expression_id: str) -> tuple[Expressions, Source]:
    model = next(each for each in EXPRESSION_MODELS if each.id == expression_id)
    return Expressions(Path(detector), Path(expression), model), Source(source)


def look(**choices: str) -> dict[str, float] | None:
    expressions, source = _open(**choices)
    return expressions.of(source.frame())
