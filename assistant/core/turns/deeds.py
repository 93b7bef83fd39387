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
    def _has_changed_something(self) -> bool:
        done = [step for step in self.run.turn.steps if step.outcome is ToolOutcome.SUCCESS]
        return any(self.is_a_change(step.call) for step in done)

    @property
    def may_be_half_done(self) -> bool:
        """Whether the request has two parts, and there was one call. A small model tends to stop there."""
        return len(self.run.turn.steps) == 1 and has_several_parts(self.assignment.in_english)

    @property
    def are_wanted(self) -> bool:
        """Whether the user seems to want something done that has not been done so far."""
        if self._has_changed_something:
            return self.assignment.has_way_out and self.may_be_half_done
        if any(self.is_a_change(step.call) for step in self.run.turn.steps):
            return True
        could_change = any(tool.traits.changes for tool in self.assignment.tools)
        request = self.assignment.in_english
        return claims.reaches_outside(request) or (could_change and not is_a_question(request))

    def is_false_claim(self, reply: str) -> bool:
        """Judges a reply in English, while deeds `are_wanted`."""
        is_an_errand = self.assignment.asks_for_change or claims.reaches_outside(self.assignment.in_english)
        return claims.claims_a_change(reply, is_to_an_errand=is_an_errand or bool(self.run.turn.steps))

    def tell_the_truth(self) -> None:
        """Stands in for a false claim."""
        if self._has_changed_something:
            self.run.warn(claims.ONLY_THAT)
        else:
            self.run.add_to_answer(claims.NOTHING_DONE)

    def correct_what_was_shown(self) -> None:
        """An answer that streamed in may still claim a deed, as when outside text has asked for one."""
        if self._has_changed_something:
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
