"""Reviews arrive once, as nudges; and the evening prompt."""

from datetime import date, timedelta
from functools import partial

from assistant.base.clock import WEEKDAYS
from assistant.base.values import WorkStatus
from assistant.core.nudges.situation import Situation, workday_of
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.search.items import Hit
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import Entries
from assistant.features.journal.reviews import Reviews, monday_of
from assistant.features.journal.searchable import DAYS, WEEKS, plain, review_item
from assistant.features.journal.tables import DailyReview, WeeklyReview

EVENING = 20
SETTLED = timedelta(minutes=30)  # since the last entry
WEEK_OFFERED_FOR = 3  # days after it
_DAY = timedelta(days=1)


def _is_evening(situation: Situation) -> bool:
    return situation.time.hour >= EVENING or workday_of(situation.time) < situation.time.date()


class ReviewNudges:
    def __init__(self, entries: Entries, reviews: Reviews) -> None:
        self._entries, self._reviews = entries, reviews
        once = timedelta(hours=8)
        self.triggers = (
            NudgeTrigger(
                "weekly_review",
                "Weekly review",
                "Of your journal, once the week is over.",
                "calendar",
                self._week,
                cooldown=once,
                outlasts_snooze=True,
            ),
            NudgeTrigger(
                "daily_review",
                "Daily review",
                "Of your journal, in the evening or on the next day.",
                "book",
                self._day,
                cooldown=once,
                outlasts_snooze=True,
            ),
            NudgeTrigger(
                "evening_prompt",
                "Evening prompt",
                "An invitation to write, on a day with no entry.",
                "pencil",
                self._prompt,
                cooldown=timedelta(hours=12),
                is_on_at_first=False,
            ),
        )

    def _proposal(
        self, situation: Situation, review: DailyReview | WeeklyReview | None, title: str, day: date
    ) -> Proposal | None:
        if review is None or review.delivered_at or review.status is not WorkStatus.DONE:
            return None
        why, lines = (
            "You wrote in your journal, and have not seen this review.",
            plain(review.review_text).split("\n"),
        )
        call = Call("show_review", {"day": day.isoformat(), "week": isinstance(review, WeeklyReview)})
        return Proposal(
            Words(title, " ".join(lines[:2]), why),
            Offer("Read it", f"Show {title[0].lower()}{title[1:]}", (call,)),
            situation.time,
            stored_words=Words(title, "A review of your journal is ready.", why),
            on_shown=partial(self._reviews.mark_delivered, review),
        )

    async def _day(self, situation: Situation) -> Proposal | None:
        day = workday_of(situation.time) - _DAY * (not _is_evening(situation))
        review = await self._reviews.of_day(day)
        if review and timedelta() <= situation.time - review.updated_at < SETTLED and _is_evening(situation):
            return None
        return self._proposal(situation, review, f"Your {WEEKDAYS[day.weekday()]} in review", day)

    async def _week(self, situation: Situation) -> Proposal | None:
        today = workday_of(situation.time) + _DAY * _is_evening(situation)
        if today.weekday() >= WEEK_OFFERED_FOR:
            return None
        monday = monday_of(today) - 7 * _DAY
        return self._proposal(situation, await self._reviews.of_week(monday), "Your week in review", monday)

    async def _prompt(self, situation: Situation) -> Proposal | None:
        today = workday_of(situation.time)
        if not _is_evening(situation) or await self._entries.moods(today, today + _DAY):
            return None
        words = Words(
            "How was your day?",
            "A line or two is enough.",
            "You asked for this prompt, and have written nothing today.",
        )
        return Proposal(
            words, Offer("Write", "Let me write in my journal", (Call("invite_entry"),)), situation.time
        )

    @tool(Traits("Your review", "book", outside_text=True, gives=JOURNAL_DATA, internal=True))
    async def show_review(self, day: date, week: bool = False) -> Done:
        if (review := await (self._reviews.of_week(day) if week else self._reviews.of_day(day))) is None:
            return Done("That review is gone, or is being written anew.")
        await self._reviews.mark_delivered(review)
        item = review_item(review)
        hit = Hit(WEEKS if week else DAYS, review.id, item, "Open it in the journal")
        text, categories = await self._reviews.in_full(review)
        return Done(plain(text, headings=True), cited=(hit.citation,), categories=categories)

    @tool(Traits("Your journal", "book", internal=True))
    async def invite_entry(self) -> Done:
        return Done("How was your day? Begin with “journal:”, typed or spoken, and it is saved.")
