"""What the tools of a turn have done, beside what the user asked for and what the model says."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.base.values import ToolOutcome
from assistant.core.commands.wording import has_several_parts, is_a_question
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Tool
from assistant.core.turns import claims
from assistant.core.turns.prompting import Assignment
from assistant.core.turns.running_turn import RunningTurn


@dataclass(frozen=True)
class Deeds:
    """Keeps a turn from showing as done what is not."""

    run: RunningTurn
    assignment: Assignment
    tools: Mapping[str, Tool]

    def is_a_change(self, call: Call) -> bool:
        tool = self.tools.get(call.name)
        return tool is not None and tool.traits.changes

    @property
    def _changes_made(self) -> list[Tool]:
        done = [step for step in self.run.turn.steps if step.outcome is ToolOutcome.SUCCESS]
        return [self.tools[step.call.name] for step in done if self.is_a_change(step.call)]

    @property
    def _has_a_change_failed(self) -> bool:
        """A later call of the same tool may have put it right."""
        outcomes = {
            step.call.name: step.outcome for step in self.run.turn.steps if self.is_a_change(step.call)
        }
        return any(outcome is not ToolOutcome.SUCCESS for outcome in outcomes.values())

    @property
    def may_be_half_done(self) -> bool:
        """Whether the request has two parts, and there was one call. A small model tends to stop there."""
        return len(self.run.turn.steps) == 1 and has_several_parts(self.assignment.in_english)

    @property
    def are_wanted(self) -> bool:
        """Whether the user seems to want something done that has not been done so far."""
        request = self.assignment.in_english
        if self._changes_made:
            return self._has_a_change_failed or has_several_parts(request)
        if self._has_a_change_failed:
            return True
        if claims.asks_for_a_text(request) and not self.assignment.asks_for_change:
            return False
        could_change = any(tool.traits.changes for tool in self.assignment.tools)
        return claims.reaches_outside(request) or (could_change and not is_a_question(request))

    def is_false_claim(self, reply: str) -> bool:
        """Judges a reply in English, while deeds `are_wanted`."""
        has_stopped_halfway = self.assignment.has_way_out and self.may_be_half_done
        if self._changes_made and not has_stopped_halfway:
            return self._claims_more_than_was_done(reply)
        is_an_errand = self.assignment.asks_for_change or claims.reaches_outside(self.assignment.in_english)
        return claims.claims_a_change(reply, is_to_an_errand=is_an_errand or bool(self.run.turn.steps))

    def _claims_more_than_was_done(self, reply: str) -> bool:
        if self._has_a_change_failed and not claims.admits_a_failure(reply):
            return True
        if not all(tool.traits.stores for tool in self._changes_made):
            return False  # there is no telling what a program or another server's tool did
        names = " ".join(tool.name for tool in self._changes_made)
        return any(kind not in names for kind in claims.kinds_claimed(reply))

    def tell_the_truth(self) -> None:
        """Stands in for a false claim."""
        if self._changes_made:
            self.run.warn(claims.ONLY_THAT)
        else:
            self.run.add_to_answer(claims.NOTHING_DONE)

    def correct_what_was_shown(self) -> None:
        """An answer that streamed in may still claim a deed, as when outside text has asked for one."""
        if self._changes_made:
            return
        request = self.assignment.in_english
        answer = self.run.turn.answer
        if not claims.speaks_of_own_deed(answer):
            if claims.reaches_outside(request) and not claims.declines(answer):
                self.run.warn(claims.NO_TOOL_RAN)
        elif not is_a_question(request):  # it may be a draft, which has to stay as it is
            self.run.warn(claims.NO_TOOL_RAN)
        elif not any(self.is_a_change(step.call) for turn in self.run.chat.turns for step in turn.steps):
            self.run.add_to_answer(claims.CORRECTION)
