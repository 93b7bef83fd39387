"""Text from a picture, in a worker. Lines that an earlier picture had too are not read again."""

import base64
import hashlib
import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.base.errors import InvalidInput
from assistant.base.picture import BYTES_PER_PIXEL, Rect
from assistant.inference.onnx import runtime

Image = NDArray[np.uint8]
MAX_PIXELS = 100_000_000
LONGEST_SIDE = 2560  # for finding lines; each is then read at its full size
STRIDE = 32  # the detector's; any other size would be scaled, and small print blurred
MARGIN = 32  # around changed rows, so that their lines are seen whole
SURE_FROM = 0.5
LINES_REMEMBERED = 2000
EDGE_PARTS = 5  # a line's top and bottom fifths are its edges


class _TextLine(NamedTuple):
    """A line of text, and where it lies in the picture."""

    box: Rect
    text: str

    @property
    def inner_rows(self) -> slice:
        """Its rows without the edges, which its neighbours reach into."""
        edge = (self.box.bottom - self.box.top) // EDGE_PARTS
        return slice(self.box.top + edge, self.box.bottom - edge)

    @property
    def middle(self) -> float:
        return (self.box.top + self.box.bottom) / 2

    def moved_down(self, rows: int) -> "_TextLine":
        box = self.box._replace(top=self.box.top + rows, bottom=self.box.bottom + rows)
        return _TextLine(box, self.text)


class _Crop:
    """A part of a picture that equals any other with the same pixels, so that it can be a cache's key."""

    def __init__(self, image: Image) -> None:
        self.image = np.ascontiguousarray(image)
        self._digest = (image.shape, hashlib.sha1(self.image.data, usedforsecurity=False).digest())

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Crop) and self._digest == other._digest


def _open_engine() -> Any:
    runtime()
    os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MAX_PIXELS)
    import rapidocr

    models = Path(rapidocr.__file__).parent / "models"
    return rapidocr.RapidOCR(
        params={
            # Named, because it would download a model that it misses.
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Det.limit_type": "max",
            "Det.limit_side_len": LONGEST_SIDE,
            "Det.box_thresh": 0.3,  # short lines score low; what is no text fails when it is read
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Global.use_cls": False,
            "Global.log_level": "critical",
        }
    )


class PictureReader:
    """Reads the text of one picture after another, and looks only at what has changed since the last.

    Pictures are compared row by row. Below, `rows` holds a hash for each row of pixels.
    """

    def __init__(self) -> None:
        self._engine = _open_engine()
        self._last_rows: list[int] = []
        self._last_lines: list[_TextLine] = []
        self._text_in = lru_cache(LINES_REMEMBERED)(self._recognise)

    def read(self, image: Image) -> str:
        rows = [hash(row.tobytes()) for row in image]
        lines = self._lines_still_there(rows)
        for band in _bands_around(self._changed_rows(rows, lines)):
            for box in self._find_lines(image, band):
                if not _overlaps_any(box, lines):
                    crop = image[box.top : box.bottom, box.left : box.right]
                    lines.append(_TextLine(box, self._text_in(_Crop(crop))))
        self._last_rows = rows
        self._last_lines = lines
        return _in_reading_order([line for line in lines if line.text])

    def _lines_still_there(self, rows: list[int]) -> list[_TextLine]:
        """Finds the last picture's lines whose rows this one has too, wherever they have scrolled to."""
        places_of_row = defaultdict(list)
        for y, row in enumerate(rows):
            places_of_row[row].append(y)
        kept: list[_TextLine] = []
        for line in self._last_lines:
            line_rows = self._last_rows[line.inner_rows]
            if len(set(line_rows)) < 2:  # rows that are all alike would match any blank
                continue
            for y in places_of_row[line_rows[0]]:
                moved = line.moved_down(y - line.inner_rows.start)
                fits = moved.box.top >= 0 and moved.box.bottom <= len(rows)
                if fits and rows[y : y + len(line_rows)] == line_rows and not _overlaps_any(moved.box, kept):
                    kept.append(moved)
        return kept

    def _background_rows(self) -> set[int]:
        """Returns the last picture's rows that lay in no line."""
        is_background = np.ones(len(self._last_rows), bool)
        for line in self._last_lines:
            is_background[line.inner_rows] = False
        return set(compress(self._last_rows, is_background))

    def _changed_rows(self, rows: list[int], kept: list[_TextLine]) -> list[int]:
        """Lists the places of the rows that are not known to be background, nor part of a kept line."""
        background = self._background_rows()
        # A row like the one above adds nothing, and in a wide blank the detector overlooks a small line.
        is_changed = np.array([row not in background and row != above for above, row in pairwise([0, *rows])])
        for line in kept:
            is_changed[line.inner_rows] = False
        places: list[int] = np.flatnonzero(is_changed).tolist()
        return places

    def _find_lines(self, image: Image, band: slice) -> Iterator[Rect]:
        """Detects the lines in a band of rows, but for those that the band's edge cuts through."""
        part = image[band]
        height, width = part.shape[:2]
        picture = Rect(0, 0, width, len(image))
        for box in self._detect(part):
            is_cut_above = box.top <= 1 and band.start > 0
            is_cut_below = box.bottom >= height - 2 and band.stop < len(image)
            if is_cut_above or is_cut_below:
                continue
            placed = box._replace(top=box.top + band.start, bottom=box.bottom + band.start)
            if inside := placed.within(picture):
                yield inside

    def _detect(self, part: Image) -> Iterator[Rect]:
        height, width = part.shape[:2]
        padded = np.pad(part, ((0, -height % STRIDE), (0, -width % STRIDE), (0, 0)), mode="edge")
        outlines = getattr(self._engine(padded, use_det=True, use_rec=False), "boxes", None)
        if outlines is None:
            return
        for corners in outlines:
            left, top = corners.min(axis=0)
            right, bottom = corners.max(axis=0)
            yield Rect(int(left), int(top), int(right), int(bottom))

    def _recognise(self, crop: _Crop) -> str:
        result = self._engine(crop.image, use_det=False, use_rec=True)
        if result.txts and result.scores[0] >= SURE_FROM:
            return str(result.txts[0]).strip()
        return ""


def _bands_around(changed_rows: list[int]) -> list[slice]:
    """Puts a margin around each changed row, and merges the bands that then touch."""
    bands: list[slice] = []
    for y in changed_rows:
        if bands and y - MARGIN <= bands[-1].stop:
            bands[-1] = slice(bands[-1].start, y + MARGIN)
        else:
            bands.append(slice(max(y - MARGIN, 0), y + MARGIN))
    return bands


def _area(box: Rect | None) -> int:
    return (box.right - box.left) * (box.bottom - box.top) if box else 0


def _overlaps_any(box: Rect, lines: list[_TextLine]) -> bool:
    """Tells whether a box and one of the lines share more than half of the smaller of the two."""
    return any(_area(box.within(line.box)) * 2 > min(_area(box), _area(line.box)) for line in lines)


def _in_reading_order(lines: list[_TextLine]) -> str:
    """Joins the lines from top to bottom, and those that stand side by side from left to right."""
    rows: list[list[_TextLine]] = []
    for line in sorted(lines, key=attrgetter("middle")):
        if not rows or line.middle > rows[-1][0].inner_rows.stop:
            rows.append([])
        rows[-1].append(line)
    texts = []
    for row in rows:
        left_to_right = sorted(row)  # a box begins with its left edge
        texts.append(" ".join(line.text for line in left_to_right))
    return "\n".join(texts)


@cache
def _reader() -> PictureReader:
    return PictureReader()


def read_pixels(packed: str, width: int) -> str:
    """Reads the text of a `Picture`, whose pixels come compressed with zlib and then in base 64."""
    pixels = np.frombuffer(zlib.decompress(base64.b64decode(packed)), np.uint8)
    without_unused_byte = pixels.reshape(-1, width, BYTES_PER_PIXEL)[:, :, :3]
    return _reader().read(np.ascontiguousarray(without_unused_byte))


def read_file(path: str = "", encoded: str = "") -> str:
    """Reads the text of an image file, or of such a file's content in Base64."""
    reader = _reader()  # first, since it sets the limit that OpenCV reads when it is imported
    import cv2

    try:
        content = np.fromfile(path, np.uint8) if path else np.frombuffer(base64.b64decode(encoded), np.uint8)
        image = cv2.imdecode(content, cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None:
        raise InvalidInput(
            f"It is no picture that can be read, or has over {MAX_PIXELS // 10**6} megapixels."
        )
    return reader.read(np.asarray(image, np.uint8))
