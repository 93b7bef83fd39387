"""Where the profile, the models and the app's own resources are."""

import os
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel or bundle carries the resources inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


@dataclass(frozen=True)
class Paths:
    """The folders of one profile and of the models, and the files in them."""

    home: Path
    models: Path

    @classmethod
    def default(cls) -> "Paths":
        from platformdirs import user_data_path

        home = user_data_path("assistant", appauthor=False).resolve()
        return cls(home, home / "models")

    @classmethod
    def from_environment(cls) -> "Paths":
        """The default folders, unless `ASSISTANT_HOME` or `ASSISTANT_MODELS` names another."""

        def folder(variable: str, default: Path) -> Path:
            return Path(os.environ.get(variable) or default).expanduser().resolve()

        default = cls.default()
        return cls(folder("ASSISTANT_HOME", default.home), folder("ASSISTANT_MODELS", default.models))

    @property
    def database(self) -> Path:
        return self.home / "assistant.db"

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def log(self) -> Path:
        return self.home / "assistant.log"

    @property
    def profile_id(self) -> str:
        """Tells this profile's keyring entries and login item from another's."""
        from hashlib import sha256

        return sha256(os.fsencode(self.home)).hexdigest()[:12]


def make_private_folder(folder: Path) -> None:
    """Creates the folder, and any missing parents, for its owner only."""
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def make_private_file(file: Path) -> None:
    """Create the file for its owner only, or restrict it if it exists. Its content is not touched."""
    if not file.exists():
        file.touch(mode=0o600)
    elif file.stat().st_mode & 0o077:
        file.chmod(0o600)


def from_home(folder: Path) -> str:
    """The folder as it is shown, with a tilde for the home folder."""
    return str("~" / folder.relative_to(Path.home()) if folder.is_relative_to(Path.home()) else folder)
