"""The journal's nudges: the daily and the weekly review, and the evening prompt."""

from datetime import date, timedelta
from functools import partial

from assistant.base.clock import WEEKDAYS
from assistant.base.values import WorkStatus
from assistant.core.nudges.situation import Situation, workday_of
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.journal.entries import Entries
from assistant.features.journal.markup import bare_lines
from assistant.features.journal.reviews import Reviews, content_of
from assistant.features.journal.tables import Review, WeeklyReview, monday_of

EVENING_HOUR = 20
SETTLED_AFTER = timedelta(minutes=30)  # since the last entry
DAYS_TO_OFFER_A_WEEK = 3  # after its end
REVIEW_COOLDOWN = timedelta(hours=8)
WHY_A_REVIEW = "You wrote in your journal, and have not seen this review."
_DAY = timedelta(days=1)


def _is_evening(situation: Situation) -> bool:
    is_after_midnight = workday_of(situation.time) < situation.time.date()
    return situation.time.hour >= EVENING_HOUR or is_after_midnight


class ReviewNudges:
    """Offers each review once, and, if the user wants it, asks for an entry in the evening."""

    def __init__(self, entries: Entries, reviews: Reviews) -> None:
        self._entries = entries
        self._reviews = reviews
        self.triggers = (
            NudgeTrigger(
                "weekly_review",
                "Weekly review",
                "Of your journal, once the week is over.",
                "calendar",
                self._propose_week,
                cooldown=REVIEW_COOLDOWN,
                outlasts_snooze=True,
            ),
            NudgeTrigger(
                "daily_review",
                "Daily review",
                "Of your journal, in the evening or on the next day.",
                "book",
                self._propose_day,
                cooldown=REVIEW_COOLDOWN,
                outlasts_snooze=True,
            ),
            NudgeTrigger(
                "evening_prompt",
                "Evening prompt",
                "An invitation to write, on a day with no entry.",
                "pencil",
                self._propose_writing,
                cooldown=timedelta(hours=12),
                is_on_at_first=False,
            ),
        )

    async def _propose_day(self, situation: Situation) -> Proposal | None:
        is_evening = _is_evening(situation)
        today = workday_of(situation.time)
        day = today if is_evening else today - _DAY
        review = await self._reviews.of_day(day)
        if review is None:
            return None
        if is_evening and timedelta() <= situation.time - review.updated_at < SETTLED_AFTER:
            return None  # the user may not have finished writing
        return self._proposal(situation, review, f"Your {WEEKDAYS[day.weekday()]} in review", day)

    async def _propose_week(self, situation: Situation) -> Proposal | None:
        today = workday_of(situation.time)
        if _is_evening(situation):
            today += _DAY  # so that a week is over on its Sunday evening
        if today.weekday() >= DAYS_TO_OFFER_A_WEEK:
            return None
        monday = monday_of(today) - timedelta(weeks=1)
        review = await self._reviews.of_week(monday)
        return self._proposal(situation, review, "Your week in review", monday) if review else None

    async def _propose_writing(self, situation: Situation) -> Proposal | None:
        if not _is_evening(situation):
            return None
        today = workday_of(situation.time)
        days_with_entries = await self._entries.moods(today, today + _DAY)
        if days_with_entries:
            return None
        why = "You asked for this prompt, and have written nothing today."
        return Proposal(
            Words("How was your day?", "A line or two is enough.", why),
            Offer("Write", "Let me write in my journal", (Call("invite_entry"),)),
            expires=situation.time,
        )

    def _proposal(self, situation: Situation, review: Review, title: str, day: date) -> Proposal | None:
        if review.delivered_at or review.status is not WorkStatus.DONE:
            return None
        if not content_of(review).is_worth_showing:
            return None
        beginning = " ".join(bare_lines(review.review_text)[:2])
        show = Call("show_review", {"day": day.isoformat(), "week": isinstance(review, WeeklyReview)})
        return Proposal(
            Words(title, beginning, WHY_A_REVIEW),
            Offer("Read it", f"Show {title[0].lower()}{title[1:]}", (show,)),
            expires=situation.time,
            stored_words=Words(title, "A review of your journal is ready.", WHY_A_REVIEW),
            on_shown=partial(self._reviews.mark_delivered, review),
        )
