"""What was opened from the overlay."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from assistant.core.launcher.settings import LAUNCHER_DATA
from assistant.store.schema import Key, Table


class LauncherUse(Table):
    """One use of a row. It holds no title, so what is erased elsewhere leaves no words here."""

    __tablename__ = "launcher_uses"
    category = LAUNCHER_DATA
    dated_by = "used_at"
    noun = "opened row"

    use_id: Mapped[Key]
    row_key: Mapped[str]
    letters: Mapped[str]  # the first that were typed
    used_at: Mapped[datetime] = mapped_column(index=True)
