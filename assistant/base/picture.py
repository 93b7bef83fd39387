"""Rectangles of the screen, and their pixels."""

from dataclasses import dataclass, field
from typing import NamedTuple

BYTES_PER_PIXEL = 4


class Rect(NamedTuple):
    """A rectangle by its edges. The right and the bottom one are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, left: int, top: int, width: int, height: int) -> "Rect":
        return cls(left, top, left + width, top + height)

    def within(self, other: "Rect") -> "Rect | None":
        """The part that also lies in `other`, if any."""
        part = Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
        return part if part.left < part.right and part.top < part.bottom else None

    def without(self, other: "Rect") -> list["Rect"]:
        """Up to four rectangles that cover what lies outside `other`."""
        hole = self.within(other)
        if hole is None:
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
    """A part of the screen, in memory only. Each pixel is blue, green, red and an unused byte."""

    place: Rect
    pixels: bytearray = field(repr=False)

    @property
    def width(self) -> int:
        return self.place.right - self.place.left

    @property
    def height(self) -> int:
        return self.place.bottom - self.place.top

    def _rows(self, part: Rect) -> list[slice]:
        length = (part.right - part.left) * BYTES_PER_PIXEL
        left = part.left - self.place.left
        rows = range(part.top - self.place.top, part.bottom - self.place.top)
        starts = [(row * self.width + left) * BYTES_PER_PIXEL for row in rows]
        return [slice(start, start + length) for start in starts]

    def blank(self, area: Rect) -> None:
        """Paints the area grey."""
        if part := area.within(self.place):
            grey = b"\x80" * (part.right - part.left) * BYTES_PER_PIXEL
            for row in self._rows(part):
                self.pixels[row] = grey

    def cut(self, area: Rect) -> "Picture | None":
        """A copy of the part that lies in the area, if any."""
        part = area.within(self.place)
        if part is None:
            return None
        return Picture(part, bytearray().join(self.pixels[row] for row in self._rows(part)))
