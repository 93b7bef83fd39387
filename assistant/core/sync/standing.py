"""How the sync of one account stands."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.clock import moment_text, now

LONGEST_CREDIBLE_WAIT = timedelta(days=1)  # a time further ahead was set by a wrong clock


class SyncStanding:
    """The columns that each table of accounts has."""

    service: Mapped[str] = mapped_column(unique=True)
    cursor: Mapped[datetime | None]  # all before then has been fetched
    synced_at: Mapped[datetime | None]
    next_sync_at: Mapped[datetime | None]  # None while it waits to be reconnected
    retry_after: Mapped[datetime | None]  # the service's own wish, which holds for a sync by hand too
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    problem: Mapped[str] = mapped_column(default="")

    @property
    def is_due(self) -> bool:
        return self.next_sync_at is not None and not _is_ahead(self.next_sync_at)

    @property
    def must_wait(self) -> bool:
        return self.retry_after is not None and _is_ahead(self.retry_after)

    @property
    def status(self) -> str:
        """Says how it stands, and what the user can do about a problem."""
        if self.next_sync_at is None:
            return f"Paused. {self.problem} Connect it again."
        if self.problem:
            return f"{self.problem} The next try is {moment_text(self.next_sync_at)}."
        if self.synced_at:
            return f"Synced {moment_text(self.synced_at)}."
        return "Connected, and not synced yet."

    def resume(self) -> None:
        """For when it has been given a new key."""
        self.next_sync_at = now()
        self.retry_after = None
        self.problem = ""
        self.failures = 0


def _is_ahead(moment: datetime) -> bool:
    return timedelta() < moment - now() <= LONGEST_CREDIBLE_WAIT
