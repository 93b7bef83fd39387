"""Rectangles of the screen, and their pixels."""

from dataclasses import dataclass, field
from typing import NamedTuple

BYTES_PER_PIXEL = 4


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, left: int, top: int, width: int, height: int) -> "Rect":
        return cls(left, top, left + width, top + height)

    def within(self, other: "Rect") -> "Rect | None":
        part = Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return part if part.left < part.right and part.top < part.bottom else None

    def without(self, other: "Rect") -> list["Rect"]:
        if (hole := self.within(other)) is None:
            return [self]
        around = (
            self._replace(bottom=hole.top),
            self._replace(top=hole.bottom),
            hole._replace(left=self.left, right=hole.left),
            hole._replace(left=hole.right, right=self.right),
        )
        return [part for part in around if part.within(self)]


@dataclass(frozen=True, eq=False)
class Picture:
    """It lives in memory only. Each pixel is blue, green, red and an unused byte."""

    place: Rect
    pixels: bytearray = field(repr=False)

    @property
    def width(self) -> int:
        return self.place.right - self.place.left

    @property
    def height(self) -> int:
        return self.place.bottom - self.place.top

    def _rows(self, part: Rect) -> list[slice]:
        length, left = (part.right - part.left) * BYTES_PER_PIXEL, part.left - self.place.left
        rows = range(part.top - self.place.top, part.bottom - self.place.top)
        return [slice(start := (y * self.width + left) * BYTES_PER_PIXEL, start + length) for y in rows]

    def blank(self, area: Rect) -> None:
        if part := area.within(self.place):
            grey = b"\x80" * (part.right - part.left) * BYTES_PER_PIXEL
            for row in self._rows(part):
                self.pixels[row] = grey

    def cut(self, area: Rect) -> "Picture | None":
        part = area.within(self.place)
        return part and Picture(part, bytearray().join(self.pixels[row] for row in self._rows(part)))
