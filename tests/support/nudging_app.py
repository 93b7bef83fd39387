"""The real tray app, with one more action: it shows a nudge at once, where a real one takes hours."""

import sys
from datetime import timedelta

from assistant.app import FEATURES
from assistant.app.tray_app import run
from assistant.base.clock import now
from assistant.base.paths import Paths
from assistant.base.values import Breakpoint
from assistant.core.control.actions import Action
from assistant.core.extension.feature import Feature
from assistant.core.nudges.arbiter import Nudge
from assistant.core.nudges.live import NudgeShown
from assistant.core.nudges.trigger import Offer, Proposal, Words
from assistant.core.tools.step import Call

NUDGE_NOW = "NUDGE_NOW"


def nudging(core):
    async def show(_):
        words = Words("Time for tea", "It is a while.", "One line of evidence.\nAnd another.")
        offer = Offer("Start", "Start a timer", (Call("start_timer", {"seconds": 3600}),))
        proposal = Proposal(words, offer, now() + timedelta(hours=1))
        nudge = Nudge(core.nudges.triggers[0], proposal, now(), Breakpoint.LULL)
        core.nudges.showing = NudgeShown(await core.nudges.log.add(nudge.as_row()), nudge)
        core.events.publish(core.nudges.showing)

    return Feature(actions=(Action(NUDGE_NOW, "Nudge now", "9", show, needs_window=False),))


if __name__ == "__main__":
    sys.exit(run(Paths.from_environment(), (*FEATURES, nudging), background=True))
