"""What `doctor` reports."""

from dataclasses import dataclass
from enum import StrEnum


class Standing(StrEnum):
    """How well a part of the app works on this machine."""

    OK = "ok"
    LIMITED = "limited"
    BROKEN = "broken"


@dataclass(frozen=True)
class Finding:
    """The result of one of the doctor's checks, with the fix if it has one."""

    check: str
    verdict: Standing
    detail: str
    fix: str = ""
