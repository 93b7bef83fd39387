"""What `doctor` reports."""

from dataclasses import dataclass
from enum import StrEnum


class Standing(StrEnum):
    OK = "ok"
    LIMITED = "limited"
    BROKEN = "broken"


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Standing
    detail: str
    fix: str = ""
