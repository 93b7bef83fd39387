"""What devices measured, and the advice drawn from it. A value that is not known is NULL."""

import datetime as dt
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from assistant.core.sync.standing import SyncStanding
from assistant.features.health.data import HEALTH_DATA
from assistant.store.import_rules import SET_UP, ImportRules
from assistant.store.schema import Created, Key, Table, of
from assistant.store.tables import OfUser

Real = Mapped[float | None]
Whole = Mapped[int | None]
InCycle = Annotated[int | None, of("cycles.id", "SET NULL")]
OfCycle = Annotated[int, mapped_column(ForeignKey("cycles.id", ondelete="CASCADE"))]


class _HealthRow:
    """The columns that the health tables share."""

    category = HEALTH_DATA
    dated_by: ClassVar[str | None] = "created_at"

    id: Mapped[Key]
    user_id: Mapped[OfUser]
    created_at: Mapped[Created]


class _WhoopPeriod(_HealthRow):
    """The columns of something that WHOOP measured from a start to an end. It expires by its start."""

    importing = ImportRules(same_by=(("start",),), edited_in=("whoop_id",))

    whoop_id: Mapped[str | None] = mapped_column(unique=True)  # None until a sync has seen it
    start: Mapped[dt.datetime] = mapped_column(index=True)
    end: Mapped[dt.datetime | None]
    utc_offset_minutes: Mapped[int]

    @classmethod
    def expired_at(cls, moment: dt.datetime) -> Any:
        return cls.start < moment


class Cycle(_WhoopPeriod, Table):
    """WHOOP's day, which lasts from one falling asleep to the next. The last has no end."""

    __tablename__ = "cycles"
    noun = "day"

    strain: Real
    kilojoule: Real
    average_heart_rate: Real
    max_heart_rate: Real


class Sleep(_WhoopPeriod, Table):
    """A night, or a nap."""

    __tablename__ = "sleep"
    noun = "sleep"

    cycle_id: Mapped[InCycle]
    nap: Mapped[bool]
    total_asleep_time_milli: Whole
    total_in_bed_time_milli: Whole
    total_light_sleep_time_milli: Whole
    total_slow_wave_sleep_time_milli: Whole
    total_rem_sleep_time_milli: Whole
    total_awake_time_milli: Whole
    sleep_need_milli: Whole
    sleep_debt_milli: Whole
    sleep_performance_percentage: Real
    sleep_efficiency_percentage: Real
    sleep_consistency_percentage: Real
    respiratory_rate: Real


class Recovery(_HealthRow, Table):
    """WHOOP's scores of the night with which a cycle begins."""

    __tablename__ = "recovery"
    __table_args__ = (UniqueConstraint("cycle_id"),)
    importing = ImportRules(edited_in=("whoop_id",))

    cycle_id: Mapped[OfCycle]
    sleep_id: Mapped[int | None] = of("sleep.id", "SET NULL")
    whoop_id: Mapped[str | None]  # its cycle's, once a sync has seen this row
    recovery_score: Real
    hrv_rmssd_milli: Real
    resting_heart_rate: Real
    spo2_percentage: Real
    skin_temp_celsius: Real


class Workout(_WhoopPeriod, Table):
    """An activity that WHOOP logged, which may be a walk or a sauna too."""

    __tablename__ = "workout"
    noun = "workout"

    cycle_id: Mapped[InCycle]
    sport_name: Mapped[str | None]
    strain: Real
    kilojoule: Real
    average_heart_rate: Real
    max_heart_rate: Real
    zone_one_minutes: Real
    zone_two_minutes: Real
    zone_three_minutes: Real
    zone_four_minutes: Real
    zone_five_minutes: Real
    distance_meter: Real
    altitude_gain_meter: Real
    altitude_change_meter: Real
    used_gps: Mapped[bool | None]


class CycleAnswer(_HealthRow, Table):
    """The user's answer to one of the questions of WHOOP's own journal."""

    __tablename__ = "cycle_answers"
    __table_args__ = (UniqueConstraint("cycle_id", "question"),)

    cycle_id: Mapped[OfCycle]
    question: Mapped[str]
    answered_yes: Mapped[bool | None]
    notes: Mapped[str | None]


class _WithingsMeasurement(_HealthRow):
    """The columns of something that Withings measured at one time. It expires by that time."""

    importing = ImportRules(same_by=(("datetime",),), edited_in=("withings_id",))

    withings_id: Mapped[str | None] = mapped_column(index=True)  # None until a sync has seen it
    datetime: Mapped[dt.datetime] = mapped_column(index=True)
    utc_offset_minutes: Mapped[int]  # an export has none, so it gets this machine's
    comment: Mapped[str | None]

    @classmethod
    def expired_at(cls, moment: dt.datetime) -> Any:
        return cls.datetime < moment


class Weight(_WithingsMeasurement, Table):
    """A weigh-in, with the body's composition where the scale gives that."""

    __tablename__ = "withings_weight"
    noun = "weigh-in"

    weight_kg: Mapped[float]
    fat_ratio_percent: Real
    fat_mass_kg: Real
    muscle_mass_kg: Real
    bone_mass_kg: Real
    hydration_kg: Real
    exported_in: Mapped[str | None]  # kg or lb


class HeartRate(_WithingsMeasurement, Table):
    """A reading of the pulse, of the blood pressure, or of both."""

    __tablename__ = "withings_heart_rate"
    noun = "heart reading"

    heart_rate_bpm: Real
    systolic_bp_mmhg: Real
    diastolic_bp_mmhg: Real


class Recommendation(_HealthRow, Table):
    """One piece of advice from a day's plan."""

    __tablename__ = "recommendations"
    __table_args__ = (UniqueConstraint("date", "kind"),)

    date: Mapped[dt.date]
    kind: Mapped[str]
    text: Mapped[str]
    why: Mapped[str]
    target: Mapped[dict[str, Any]] = mapped_column(JSON)  # `metric`, and `least` or `most` or both
    shown_at: Mapped[dt.datetime | None]


class RecommendationOutcome(Table):
    """Whether a piece of advice was followed, and how recovered the user was before and after."""

    __tablename__ = "recommendation_outcomes"
    category = HEALTH_DATA

    id: Mapped[Key]
    recommendation_id: Mapped[int] = mapped_column(
        ForeignKey("recommendations.id", ondelete="CASCADE"), unique=True
    )
    actual: Real
    followed: Mapped[bool | None]
    recovery_before: Real
    recovery_after: Real


class Account(SyncStanding, _HealthRow, Table):
    """A connected account, and how its sync stands. Its keys and tokens are in the keyring."""

    __tablename__ = "health_accounts"
    noun = "connected account"
    importing = ImportRules(never=SET_UP)

    @classmethod
    def expired_at(cls, moment: dt.datetime) -> None:
        """An account does not expire with the measurements."""
        return
