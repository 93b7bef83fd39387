from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.inference.faces.models import ExpressionModel
from assistant.inference.onnx import open_session

Frame = NDArray[np.uint8]  # blue, green and red
Face = NDArray[np.float32]  # left, top, width, height, then five landmarks
SEARCH_SIDE = 320  # someone at the machine fills enough of the frame
SURE_FROM = 0.8


class FaceFinder:
    def __init__(self, model: Path) -> None:
        # From memory: on Windows, OpenCV opens no path with letters beyond the system's code page.
        weights, no_config = np.fromfile(model, np.uint8), np.empty(0, np.uint8)
        self._detector = cv2.FaceDetectorYN.create("onnx", weights, no_config, (SEARCH_SIDE,) * 2, SURE_FROM)

    def only_face(self, frame: Frame) -> Face | None:
        """The nearest face, if no other is about as near: someone else has not agreed to be read."""
        scale = min(SEARCH_SIDE / max(frame.shape[:2]), 1)
        small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._detector.setInputSize(small.shape[1::-1])
        found = self._detector.detect(small)[1]
        faces = sorted(() if found is None else found, key=lambda face: -face[2])
        if not faces or (len(faces) > 1 and faces[1][2] > 0.7 * faces[0][2]):
            return None
        return np.asarray(faces[0][:14] / scale, np.float32)


def cut_out(frame: Frame, face: Face, model: ExpressionModel) -> Frame:
    if model.landmarks:
        wanted = np.array(model.landmarks, np.float32)
        motion = cv2.estimateAffinePartial2D(
            face[4:].reshape(5, 2), wanted, ransacReprojThreshold=model.side
        )[0]
    else:
        scale, centre = model.side / max(face[2:4]), face[:2] + face[2:4] / 2
        motion = np.column_stack([np.eye(2) * scale, model.side / 2 - centre * scale])
    # Larger first, since warping alone would skip pixels.
    large = cv2.warpAffine(frame, motion * 4, (model.side * 4,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(large, (model.side,) * 2, interpolation=cv2.INTER_AREA))


def model_input(crop: Frame, model: ExpressionModel) -> NDArray[np.float32]:
    colours = np.atleast_3d(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY if model.is_grey else cv2.COLOR_BGR2RGB))
    return (colours.transpose(2, 0, 1)[None] / 127.5 - 1).astype(np.float32)


class Expressions:
    def __init__(self, detector: Path, file: Path, model: ExpressionModel) -> None:
        self._finder, self._session, self._model = FaceFinder(detector), open_session(file), model

    def of(self, frame: Frame) -> dict[str, float] | None:
        """Each label's probability. None without a face."""
        if (face := self._finder.only_face(frame)) is None:
            return None
        given = model_input(cut_out(frame, face, self._model), self._model)
        scores = self._session.run(None, {self._session.get_inputs()[0].name: given})[0].ravel()
        weights = np.exp(scores - scores.max())
        return dict(zip(self._model.labels, (weights / weights.sum()).tolist(), strict=True))
