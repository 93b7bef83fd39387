"""What the executor says of calls before they run."""

from assistant.core.tools.step import Alternative, Call

TIMER = Call("start_timer", {"seconds": 60})


async def test_only_a_valid_call_of_a_tool_for_models_can_run(core):
    assert core.executor.can_run(TIMER)
    for call in (Call("no_such_tool"), Call("allow_usual_folders"), Call("start_timer", {"seconds": "soon"})):
        assert not core.executor.can_run(call)


async def test_the_rest_of_a_request_follows_whichever_thing_is_chosen(core):
    cancel = Call("cancel_reminder", {"ids": [1]})
    [followed] = core.executor.followed_by([Alternative("Call Ann", (cancel,))], [TIMER])
    assert followed == Alternative("Call Ann, then Timer · 1 min", (cancel, TIMER))
