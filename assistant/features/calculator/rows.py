"""The result of a sum, a conversion or a question about the time, while it is still being typed."""

import re
from functools import partial

from assistant.base.errors import AssistantError
from assistant.core.launcher.rows import Copy, Keys, Row, RowAction, RowSource, Send
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Call

_RESULT = re.compile(r"(?P<asked>.+ [=≈]) (?P<result>[^=≈]+?)(?P<remark> \(.*\))?")
_TIME = re.compile(r"(?:(?:It|That) is )?(?P<result>.+?)(?:,? (?P<rest>(?:(?<=, )|on |in ).+))?\.")
_NUMBER = re.compile(r"[-\u2212]?(?:0[xbo][\da-f]+|\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?)", re.IGNORECASE)


def answer_sources(executor: ToolExecutor) -> tuple[RowSource, ...]:
    names = ("calculate", "convert_units", "tell_time")
    return tuple(RowSource(answer=partial(_answer, executor), tool=name) for name in names)


async def _answer(executor: ToolExecutor, call: Call) -> Row | None:
    """These tools change and keep nothing, so they may run at each key with no record."""
    tool = executor.tools[call.name]
    try:
        said = (await executor.run_limited(tool, tool.check(call.args))).text
    except AssistantError as error:
        return Row("", "", str(error), "alert", (RowAction("Keep here", Send()),))
    icon = tool.traits.icon
    return _time_row(said, icon) if call.name == "tell_time" else _result_row(said, icon, call)


def _result_row(said: str, icon: str, call: Call) -> Row | None:
    parts = _RESULT.fullmatch(said)
    if parts is None:
        return None
    actions = (
        RowAction("Copy", Copy(_number_in(parts["result"]), result_of=call)),
        RowAction("Keep here", Send(), Keys.KEEP),
    )
    detail = parts["asked"] + (parts["remark"] or "")
    return Row("", "", parts["result"], icon, actions, detail, is_large=True)


def _number_in(result: str) -> str:
    """Without its unit, its currency and the commas between its thousands."""
    number = _NUMBER.search(result)
    if number is None:
        return result
    digits = number[0].replace(",", "").lstrip("-\u2212")
    return f"-{digits}" if result.startswith(("-", "\u2212")) or number[0][0] in "-\u2212" else digits


def _time_row(said: str, icon: str) -> Row | None:
    parts = _TIME.fullmatch(said)
    if parts is None:
        return None
    actions = (RowAction("Keep here", Send()), RowAction("Copy", Copy(parts["result"]), Keys.COPY))
    rest = (parts["rest"] or "").removeprefix("on ")
    return Row("", "", parts["result"], icon, actions, rest, is_large=True)
