"""Who gets a picture that the user attaches, and who only its text."""

import base64
import io

import pytest
from PIL import Image

from assistant.base.errors import PrivacyRefusal
from assistant.base.values import AttachmentKind
from assistant.core.chats.chat import Chat
from assistant.core.senses.attachments import Attachment, parts_of
from assistant.core.senses.context import Context
from tests.support.pictures import window_of
from tests.support.server import refuses, says

WORDS = "Gate 14 closes at noon"
JPEG_IN_BASE64 = "/9j/4AAQ"


@pytest.fixture
def ask(profile, served, tmp_path):
    """Asks about a picture that says where it was taken."""
    file = tmp_path / "sign.png"
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    Image.fromarray(window_of([WORDS], (3000, 120), font_size=40)).save(file, exif=exif)
    return lambda *flags: profile.json("ask", "What is this?", "--file", file, *flags)[0]


def test_a_model_here_gets_it_small_and_bare_and_a_blind_one_its_text(profile, server, ask):
    server.will(says("A sign."))
    assert ask()["warnings"] == []
    text, picture = server.last_messages[-1][1]
    content = base64.b64decode(picture["image_url"]["url"].partition(",")[2])
    assert (WORDS in text["text"], Image.open(io.BytesIO(content)).width) == (True, 1568)
    assert b"Taken at home" not in content

    server.will(refuses(500, "image input is not supported"), says("A gate."))
    assert "does not see pictures" in ask()["warnings"][0]
    assert WORDS in server.last_messages[-1][1]
    assert not profile.holds(JPEG_IN_BASE64)


def test_another_machine_gets_it_only_after_a_yes_and_it_is_not_logged(profile, server, ask):
    profile.configure({"llm.is_remote": True, "share.files": True})
    server.routes["/completions"] = says("A sign.")
    assert "only the picture's text" in ask()["warnings"][0]
    assert JPEG_IN_BASE64 not in str(server.requests[-1].body)
    assert ask("--send-pictures")["warnings"] == []
    assert JPEG_IN_BASE64 in str(server.requests[-1].body)
    assert not profile.holds(JPEG_IN_BASE64)
    assert JPEG_IN_BASE64 not in profile.run("requests", "--json")


async def test_a_follow_up_goes_on_with_the_text_and_the_gate_refuses_a_picture_with_no_yes(
    served, core, say, change
):
    await change(llm__is_remote=True, share__files=True)
    served.routes["/completions"] = says("A sign.")
    picture = Attachment(AttachmentKind.FILE, "sign.png", WORDS, picture="data:image/jpeg;base64,AAAA")
    await say("What is this?", chat := Chat(), Context(attachments=(picture,)))
    assert (await say("And where?", chat)).answer == "A sign."
    assert WORDS in served.last_messages[1][1]
    with pytest.raises(PrivacyRefusal):
        core.llm.clearance(core.llm.target()).require(parts_of([picture]))
