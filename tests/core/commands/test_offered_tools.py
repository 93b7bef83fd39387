import pytest

from assistant.base.paths import RESOURCES
from assistant.core.commands.router import Route


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Where are my PDFs?", "find_files"),
        ("Which alarms are there?", "list_reminders"),
        ("Compute the area", "calculate"),
    ],
)
async def test_a_cue_word_or_its_plural_offers_a_tool(core, text, offered):
    assert offered in [tool.name for tool in core.router.tools_for(text, Route(), [], weak=False).tools]


@pytest.mark.parametrize("text", ["Help me with my work", "My computer hums", "Start a conversation"])
async def test_a_word_that_only_shares_its_stem_with_a_cue_offers_none(core, text):
    assert core.router.tools_for(text, Route(), [], weak=False).tools == []


async def test_every_tool_has_an_icon(core):
    icons = {file.stem for file in (RESOURCES / "icons").iterdir()}
    assert {tool.traits.icon for tool in core.executor.tools.values()} <= icons
