"""The dictations that the user has chosen to store."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.voice.data import DICTATION_DATA
from assistant.store.schema import Key, Table


class StoredDictation(Table):
    """Only the text. No sound and no window is kept."""

    __tablename__ = "dictations"
    category = DICTATION_DATA
    dated_by = "said_at"
    noun = "dictation"

    dictation_id: Mapped[Key]
    heard: Mapped[str]
    pasted: Mapped[str]
    said_at: Mapped[datetime] = mapped_column(index=True)

    def in_words(self) -> str:
        return self.pasted
