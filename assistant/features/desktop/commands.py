"""Reading the desktop's commands out of a sentence."""

import re
import shutil
from functools import partial

from assistant.base import wordings
from assistant.core.commands.command import Arguments, Command, Question, Reading
from assistant.core.commands.quantities import NUMBER, amount
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import find, only_uses, remove, without_courtesy
from assistant.features.desktop.app_names import EXACT, best_match

VOLUME_STEP = 10
_pattern = partial(wordings.any_of, "desktop_commands")
_OF_THE_SOUND = wordings.words("desktop_commands", "of_the_sound_words")
_NO_NAME = frozenset({"app", "application", "program", "something", "it", "up"})
_OPEN = _pattern("opening")
_FILE = _pattern("file")
_ADDRESS = r"[a-z][\w+.-]*:\S+|[\w.+-]+@\S+\.\w+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?"
_SHELL = _pattern("shell")


def _is_for_later(sentence: Sentence) -> bool:
    """Whether the sentence names a time or a length, which the desktop's tools cannot wait for."""
    whens = [when for phrase in sentence.times.phrases() for when in phrase.readings]
    return any(not when.is_loose for when in whens)


def _percent_in(number: re.Match[str]) -> int:
    if number[2].lower() == "half":
        return 50
    scale = 10 if number[3] else 1  # "7 out of 10"
    return round(amount(number[2]) * scale)


def _volume(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    other_thing = _pattern("another_volume")
    if find(other_thing, text) or _is_for_later(sentence):
        return None
    if signed := find(r"(?:^| )([+-]) ?(\d+)", text):
        return Reading("set_volume", {"change": int(signed[1] + signed[2])}, sure=True)
    if find(r"\bun-?mute\b|\b(?:sound|volume|audio) (?:back )?on$|\bturn on the (?:sound|audio)", text):
        return Reading("set_volume", {"mute": False}, sure=True)
    if find(
        _pattern("muting"),
        text,
    ):
        return Reading("set_volume", {"mute": True}, sure=True) if only_uses(text, _OF_THE_SOUND) else None
    if find(r"\b(?:max(?:imum)?|full|all the way up|up all the way)\b", text):
        return Reading("set_volume", {"level": 100})
    too_quiet = find(r"\btoo (?:quiet|low|soft)|can(?:'?t|not| barely| hardly) hear|not loud enough", text)
    down = not too_quiet and find(
        _pattern("down"),
        text,
    )
    up = too_quiet or find(r"\b(?:up|loud\w*|high\w*|increas\w+|rais\w+|rise|boost|more|crank|pump)\b", text)
    number = find(
        rf"(?:\b(by) )?({NUMBER}|\bhalf\b)(?: ?(?:out of|/) ?(10|ten)\b)?(?! (?:notch|step|level))",
        remove(rf"\bfrom {NUMBER}", text).replace("/10", " out of 10"),
    )
    percent = _percent_in(number) if number else None
    if (
        number
        and percent is not None
        and not ((up or down) and (number[1] or not find(r"\b(?:to|at)\b", text)))
    ):
        return Reading("set_volume", {"level": percent}, sure=True)
    if not (up or down):
        return Reading("set_volume", missing="level")
    step = percent or VOLUME_STEP * (2 if find(r"\b(?:a lot|much|way)\b", text) else 1)
    return Reading("set_volume", {"change": -step if down else step}, sure=True)


def _volume_level(sentence: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "To what percent?"."""
    text = sentence.text
    reading = _volume(sentence)
    return reading if reading and not reading.missing and len(text.split()) <= 5 else None


def _media(sentence: Sentence) -> Reading | None:
    text = sentence.text
    is_for_a_timer = find(r"\b(?:timer|countdown|alarm|reminder)s?\b", text)
    if is_for_a_timer or _is_for_later(sentence):  # or for a place within the track
        return None
    patterns = {
        "previous": r"\b(?:previous|last (?:song|track|one)|go back|back (?:a|one)|before)\b",
        "next": r"\b(?:next|skip\w*|another|after|different|change|forward|following|else|new)\b",
        "play": _pattern("playing"),
        "pause": r"\b(?:pause|stop|hold|halt|off)\b",
    }
    action = next((name for name, pattern in patterns.items() if find(pattern, text)), "")
    if not (action or find(_pattern("piece_of_music"), text)):
        return None  # as in "the second one"
    if action in ("play", "pause") and not only_uses(without_courtesy(text), _OF_THE_SOUND):
        return None  # as in "pause the download"
    return Reading("control_media", {"action": action or "next"}, sure=True)


def _open(sentence: Sentence) -> Reading | None:
    """Tells by its look whether what is to be opened is a file, an address or an application."""
    text = without_courtesy(sentence.text)
    verb = None if _is_for_later(sentence) and " " in text.partition(" ")[2] else find(_OPEN, text)
    target = remove(
        _pattern("around_a_target"),
        text[verb.end() :].strip() if verb else text,
    ).strip("\"'`")
    direct = bool(verb and verb.start() == 0)
    if direct and find(rf"^(?:{_FILE})$", target) and find(r"^(?:open|load|pull|bring)", text):
        return Reading("open_file", {"path": target}, sure=len(target.split()) <= 4)
    if direct and find(rf"^(?:{_ADDRESS})$", target) and not find(r"^run", text):
        return Reading("open_url", {"url": target}, sure=True)
    if not verb:
        return None
    name = remove(r" (?:app|application|program|window)$", target)
    if only_uses(name, _NO_NAME):
        return Reading("open_app", missing="name")
    if (match := best_match(name)) is None and (
        len(name.split()) > 3 or find(r"\b(?:file|folder|document)\b", text)
    ):
        if find(r"\b(?:file|folder|document|pdf)\b", text):
            return Reading("open_file", for_model=True)
        return None
    return Reading(
        "open_app",
        {"name": name},
        sure=bool(direct and match and match.score >= EXACT and find(r"^(?:open|launch|start)", text)),
    )


def _find_files(sentence: Sentence) -> Reading:
    text = without_courtesy(sentence.text)
    named = find(r"\b(?:called|named|matching|with (?=.* in the name))(.+?)(?: in the name)?$", text)
    if named:
        words = named[1]
    else:
        words = remove(
            r"^.*?\b(?:find|search|look|locate|where(?:'s| is| are| did i (?:save|put))|list|show|have)\b",
            text,
        )
    words = remove(
        _pattern("around_a_file_name"),
        words,
    )
    name = words.strip("\"' ").replace("pdfs", "pdf")
    return Reading("find_files", {"name": name}, sure=True) if name else Reading("find_files", missing="name")


def _read_file(sentence: Sentence) -> Reading | None:
    text = sentence.text
    path = remove(
        r"^(?:read|show(?: me)?|cat|print|what(?:'s| is) in)(?: the)?(?: contents? of)?(?: the)?(?: file)? ",
        without_courtesy(text),
    ).strip("\"'`")
    if find(rf"^(?:{_FILE})$", path) and " " not in path:
        return Reading("read_file", {"path": path}, sure=True)
    return None


def _write_clipboard(sentence: Sentence) -> Reading | None:
    text = sentence.text
    clipboard = r"(?:to|on|onto|in|into) (?:the |my )?clipboard"
    match = find(rf"^(?:please )?(?:copy|put)(?: this)? {clipboard}:? (.+)$", text) or find(
        rf"\b(?:copy|put) (.+) {clipboard}\W*(?:please)?$", text
    )
    if not match:
        return None
    quoted = find(r"""^["“'`](.*)["”'`]$""", match[1])
    if not quoted and find(r"^(?:it|that|this|the|your|my|an?)\b", match[1]):  # it names a text, and is none
        return Reading("write_clipboard", for_model=True, sure=True)
    return Reading("write_clipboard", {"text": quoted[1] if quoted else match[1]}, sure=True)


def _status(sentence: Sentence) -> Reading | None:
    text = sentence.text
    if find(r"\b(?:car|i?phone|watch|tablet|server)s?\b", text):
        return None
    topics = {
        "memory": r"memory|\bram\b",
        "cpu": r"cpu|processor|\bfans?\b",
        "disk": r"disk|storage|space|drive|ssd",
        "battery": r"battery|charg",
    }
    found = [name for name, pattern in topics.items() if find(pattern, text)]
    return Reading("system_status", {"topic": found[0]} if len(found) == 1 else {})


def _shell(sentence: Sentence) -> Reading:
    """Takes the words for a shell command only where they plainly are one; otherwise a model writes it."""
    text = sentence.text
    if match := find(_SHELL, text):
        quoted = find(r"^`+([^`]+)`+$|^\"([^\"]+)\"$", match["command"])
        command = quoted[1] or quoted[2] if quoted else match["command"]
        program = command.split()[0] if command.strip() else ""
        is_program = shutil.which(program) and not find(
            r"^\w+ (?:for|the|a|an|my|me|of)\b|^(?:time|test|more|free|top|yes)$", command
        )
        if (
            text.startswith("$")
            or quoted
            or is_program
            or ((match["named"] or match["where"]) and not find(r"^(?:a|to|that|for|which)\b", command))
        ):
            return Reading("run_command", {"command": command}, sure=True)
    return Reading("run_command", for_model=True)


def _simple(tool: str, argument: str, question: str) -> dict[str, Question]:
    """A question whose whole answer is the missing argument."""
    return {
        argument: Question(
            question,
            lambda answer, _: Reading(tool, {argument: without_courtesy(answer.text)}),
            takes_any_words=True,
        )
    }


COMMANDS = (
    Command(
        "set_volume",
        ("set_volume",),
        _volume,
        ("turn the volume up", "set the volume to 30", "volume down", "mute", "turn it down"),
        questions={"level": Question("To what percent?", _volume_level)},
        opening=_pattern("plainly_the_volume"),
        changes=True,
        needs=_pattern("about_the_volume"),
    ),
    Command(
        "control_media",
        ("control_media",),
        _media,
        ("next song", "pause the music", "skip this track", "play the next song"),
        opening=_pattern("plainly_the_player"),
        changes=True,
        needs=_pattern("about_the_player"),
    ),
    Command(
        "open",
        ("open_app", "open_url", "open_file"),
        _open,
        ("open firefox", "launch the terminal", "go to example.org", "open the calculator"),
        questions=_simple("open_app", "name", "Which application?"),
        opening=r"^(?:open|launch|start|go to|visit|browse to)\b",
        changes=True,
    ),
    Command(
        "run_command",
        ("run_command",),
        _shell,
        ("run the command ls",),
        opening=r"^(?:\$ |run\b|execute\b)",
        changes=True,
        takes_free_text=True,
        verbatim=True,
    ),
    Command(
        "find_files",
        ("find_files",),
        _find_files,
        ("find the file called budget", "find my tax return pdf", "search my files for invoice"),
        questions=_simple("find_files", "name", "What is in its name?"),
        opening=_pattern("plainly_finding_files"),
        needs=r"file|document|pdf|folder|sheet|\bsaved?\b|computer|\.\w",
    ),
    Command(
        "read_file",
        ("read_file",),
        _read_file,
        (),
        opening=r"^(?:read|show|cat|print|what(?:'s| is) in) .*[./]",
    ),
    Command(
        "read_clipboard",
        ("read_clipboard",),
        lambda _: Reading("read_clipboard", sure=True),
        ("what's on my clipboard", "show the clipboard"),
        opening=r"^(?:(?:show|read)(?: me)?|what(?:'s| is) [oi]n) (?:my |the )?clipboard$",
        needs=r"clipboard|\bcop(?:y|ied)|paste",
    ),
    Command(
        "write_clipboard",
        ("write_clipboard",),
        _write_clipboard,
        (),
        opening=r"^(?:copy|put)\b.*\bclipboard\b",
        changes=True,
        takes_free_text=True,
        verbatim=True,
    ),
    Command(
        "system_status",
        ("system_status",),
        _status,
        ("what is eating my memory", "how much disk space is left", "battery level", "cpu usage"),
        needs=r"memory|\bram\b|cpu|processor|disk|storage|space|drive|ssd|battery|charg|computer|laptop|machine|system|\bpc\b",
    ),
)
