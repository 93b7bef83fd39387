"""The list of features, and the start of the tray app."""

from filelock import FileLock, Timeout

from assistant.base.errors import StorageError
from assistant.base.paths import Paths, make_private_folder
from assistant.features.calculator.feature import feature as calculator
from assistant.features.calendar.feature import feature as calendar
from assistant.features.chats.feature import feature as chats
from assistant.features.desktop.feature import feature as desktop
from assistant.features.health.feature import feature as health
from assistant.features.journal.feature import feature as journal
from assistant.features.library.feature import feature as library
from assistant.features.mcp.feature import feature as mcp
from assistant.features.meetings.feature import feature as meetings
from assistant.features.memory.feature import feature as memory
from assistant.features.reminders.feature import feature as reminders
from assistant.features.search.feature import feature as search
from assistant.features.timeline.feature import feature as timeline
from assistant.features.today.feature import feature as today
from assistant.features.tuning.feature import feature as tuning
from assistant.features.voice.feature import feature as voice
from assistant.features.wellbeing.feature import feature as wellbeing
from assistant.features.writing.feature import feature as writing
from assistant.native.desktop import require_windows

FEATURES = (
    today,
    chats,
    reminders,
    calendar,
    calculator,
    desktop,
    voice,
    wellbeing,
    journal,
    memory,
    search,
    health,
    meetings,  # so that its documents are filed before the library goes through them
    library,
    timeline,
    writing,
    tuning,
    mcp,
)


def run_tray_app(paths: Paths, *, background: bool) -> int | None:
    """Run until the user quits. Returns None at once if this profile already has a tray app."""
    require_windows()
    lock = FileLock(paths.home / "instance.lock", mode=0o600)
    try:
        make_private_folder(paths.home)
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as cause:
        raise StorageError(f"The profile folder {paths.home} cannot be used: {cause}") from cause
    try:
        from assistant.app.tray_app import run

        return run(paths, FEATURES, background=background)
    finally:
        lock.release()
