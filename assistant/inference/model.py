"""What the catalogue says of a model."""

from dataclasses import dataclass, field

from msgspec import Struct


class HubFile(Struct, frozen=True):
    """One file of a model on the hub, with the size and the checksum that it must have."""

    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    """A model that the app can install: where its files come from, and what it needs of the machine."""

    id: str
    title: str
    about: str
    repository: str
    revision: str
    files: tuple[HubFile, ...]
    installed_as: str  # a file or a folder
    memory_needed: int  # of the machine's total, leaving room for the user's own work
    converter: str | None = None  # the worker that turns the files into `installed_as`
    converted_size: int = 0  # where that is much less than the download
    only_by_name: bool = False  # too large a download to recommend, or to fall back to
    call_opening: str = ""  # how its calls begin, if it has to be made to decide whether to call
    weak: bool = False
    request_options: dict[str, object] = field(default_factory=dict, compare=False)

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def disk_needed(self) -> int:
        if self.converter:  # its result lies beside the download for a while
            return self.download_size + (self.converted_size or self.download_size)
        return self.download_size
