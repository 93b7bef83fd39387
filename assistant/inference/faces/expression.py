"""Finds the face in a frame, cuts it out, and scores its expression. Only the camera's worker imports it."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.inference.faces.models import ExpressionModel
from assistant.inference.onnx import open_session

Frame = NDArray[np.uint8]  # blue, green and red
Face = NDArray[np.float32]  # left, top, width, height, then five landmarks
SEARCH_SIDE = 320  # someone at the machine fills enough of the frame
SURE_FROM = 0.8
RIVAL_WIDTH = 0.7  # as a share of the nearest face's, above which another counts as about as near
FACE_VALUES = 14  # of a detection; its score follows them
OVERSAMPLING = 4
MID_GREY = 127.5


def _width(face: Face) -> float:
    return float(face[2])


class FaceFinder:
    """Finds the face of the person at the machine, with YuNet."""

    def __init__(self, model: Path) -> None:
        # From memory: on Windows, OpenCV opens no path with letters beyond the system's code page.
        weights = np.fromfile(model, np.uint8)
        no_config = np.empty(0, np.uint8)
        size = (SEARCH_SIDE, SEARCH_SIDE)
        self._detector = cv2.FaceDetectorYN.create("onnx", weights, no_config, size, SURE_FROM)

    def only_face(self, frame: Frame) -> Face | None:
        """Returns the nearest face, unless another is about as near: that one has not agreed to be read."""
        scale = min(SEARCH_SIDE / max(frame.shape[:2]), 1)
        small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        height, width = small.shape[:2]
        self._detector.setInputSize((width, height))
        _, detections = self._detector.detect(small)
        if detections is None or not len(detections):
            return None
        nearest, *others = sorted(detections, key=_width, reverse=True)
        if others and _width(others[0]) > RIVAL_WIDTH * _width(nearest):
            return None
        return np.asarray(nearest[:FACE_VALUES] / scale, np.float32)


def cut_out(frame: Frame, face: Face, model: ExpressionModel) -> Frame:
    """Cuts a face from the frame, at the size and in the position that the model was trained on."""
    motion = _aligning(face, model) if model.landmarks else _centring(face, model.side)
    # Larger first, since warping alone would skip pixels.
    large_side = model.side * OVERSAMPLING
    large = cv2.warpAffine(
        frame, motion * OVERSAMPLING, (large_side, large_side), borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(cv2.resize(large, (model.side, model.side), interpolation=cv2.INTER_AREA))


def _aligning(face: Face, model: ExpressionModel) -> NDArray[Any]:
    """Returns the affine map that brings the face's landmarks to where the model wants them."""
    landmarks = face[4:].reshape(5, 2)
    wanted = np.array(model.landmarks, np.float32)
    motion, _ = cv2.estimateAffinePartial2D(landmarks, wanted, ransacReprojThreshold=model.side)
    return motion


def _centring(face: Face, side: int) -> NDArray[Any]:
    """Returns the affine map that makes the face's box fill a square."""
    corner = face[:2]
    size = face[2:4]
    scale = side / max(size)
    centre = corner + size / 2
    return np.column_stack([np.eye(2) * scale, side / 2 - centre * scale])


def model_input(crop: Frame, model: ExpressionModel) -> NDArray[np.float32]:
    """Turns a cut-out face into a batch of one, with the channels first and values from -1 to 1."""
    conversion = cv2.COLOR_BGR2GRAY if model.is_grey else cv2.COLOR_BGR2RGB
    colours = np.atleast_3d(cv2.cvtColor(crop, conversion))
    batch = colours.transpose(2, 0, 1)[np.newaxis]
    return (batch / MID_GREY - 1).astype(np.float32)


class Expressions:
    """Scores the expression of the one face in a frame."""

    def __init__(self, detector: Path, file: Path, model: ExpressionModel) -> None:
        self._finder = FaceFinder(detector)
        self._session = open_session(file)
        self._model = model

    def of(self, frame: Frame) -> dict[str, float] | None:
        """Returns each label's probability, or None if there is no face to read."""
        face = self._finder.only_face(frame)
        if face is None:
            return None
        batch = model_input(cut_out(frame, face, self._model), self._model)
        input_name = self._session.get_inputs()[0].name
        scores = self._session.run(None, {input_name: batch})[0].ravel()
        weights = np.exp(scores - scores.max())
        probabilities = weights / weights.sum()
        return dict(zip(self._model.labels, probabilities.tolist(), strict=True))
