"""Reading the desktop's commands out of a sentence."""

import re
import shutil
from datetime import datetime

from assistant.core.commands.command import Arguments, Command, Question, Reading
from assistant.core.commands.quantities import DURATION, NUMBER, amount
from assistant.core.commands.wording import find, only_uses, remove, without_courtesy
from assistant.features.desktop.app_names import EXACT, best_match

VOLUME_STEP = 10
_OPEN = r"\b(?:open(?: up)?|launch|start(?: up)?|fire up|bring up|pull up|load|go to|visit|take me to|switch to|run|show me|browse to)\b"
_FILE = r"(?:~|\.{1,2}|[a-z]:)?[/\\].*|[^:]*\.(?:pdf|txt|md|docx?|xlsx?|pptx?|od[tsp]|csv|json|log|png|jpe?g|mp[34]|zip|html|sh|py|exe|desktop|ya?ml|toml)"
_ADDRESS = r"[a-z][\w+.-]*:\S+|[\w.+-]+@\S+\.\w+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?"
_SHELL = r"^(?:\$ +(?=[a-z./~])|(?:please )?(?:run|execute)(?: (?:the|this))?(?P<named> (?:shell |terminal )?command)?:? +)(?P<command>.+?)(?P<where> in (?:a|the|my) (?:terminal|shell))?$"


def _is_for_later(text: str) -> bool:
    """Whether the sentence names a time or a length, which the desktop's tools cannot wait for."""
    return bool(find(rf"{DURATION}|\d ?[ap]m\b|\b(?:tomorrow|tonight)\b", text))


def _percent_in(number: re.Match[str]) -> int:
    if number[2].lower() == "half":
        return 50
    scale = 10 if number[3] else 1  # "7 out of 10"
    return round(amount(number[2]) * scale)


def _volume(text: str, now: datetime) -> Reading | None:
    text = without_courtesy(text)
    other_thing = r"\b(?:mic|microphone|notification|tab|call|meeting|chat|myself|tone|alarm|ringer)s?\b|volume of (?:an?|the) (?!music|speaker|song|sound|video)"
    if find(other_thing, text) or _is_for_later(text):
        return None
    if signed := find(r"(?:^| )([+-]) ?(\d+)", text):
        return Reading("set_volume", {"change": int(signed[1] + signed[2])}, sure=True)
    if find(r"\bun-?mute\b|\b(?:sound|volume|audio) (?:back )?on$|\bturn on the (?:sound|audio)", text):
        return Reading("set_volume", {"mute": False}, sure=True)
    if find(
        r"\b(?:mute|silen(?:ce|t))\b|\b(?:sound|volume|audio|speakers?) off\b|\b(?:off|kill) the (?:sound|volume|audio|speakers?)|no sound",
        text,
    ):
        return Reading("set_volume", {"mute": True}, sure=True)
    if find(r"\b(?:max(?:imum)?|full|all the way up|up all the way)\b", text):
        return Reading("set_volume", {"level": 100})
    too_quiet = find(r"\btoo (?:quiet|low|soft)|can(?:'?t|not| barely| hardly) hear|not loud enough", text)
    down = not too_quiet and find(
        r"\b(?:down|lower\w*|quiet\w*|soft\w*|decreas\w+|reduc\w+|less|drop|too (?:loud|high)|so loud|minus)\b",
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


def _volume_level(text: str, now: datetime, known: Arguments) -> Reading | None:
    """Reads the answer to "To what percent?"."""
    reading = _volume(text, now)
    return reading if reading and not reading.missing and len(text.split()) <= 5 else None


def _media(text: str, now: datetime) -> Reading | None:
    if _is_for_later(text):  # or for a place within the track
        return None
    patterns = {
        "previous": r"\b(?:previous|last (?:song|track|one)|go back|back (?:a|one)|before)\b",
        "next": r"\b(?:next|skip\w*|another|after|different|change|forward|following|else|new)\b",
        "play": r"\b(?:resume|unpause|continue|play\w*(?<!stop playing)(?<!is playing)(?<!'s playing)(?<!playback)(?<!player))\b",
        "pause": r"\b(?:pause|stop|hold|halt|off)\b",
    }
    action = next((name for name, pattern in patterns.items() if find(pattern, text)), "next")
    return Reading("control_media", {"action": action}, sure=True)


def _open(text: str, now: datetime) -> Reading | None:
    """Tells by its look whether what is to be opened is a file, an address or an application."""
    text = without_courtesy(text)
    verb = None if _is_for_later(text) and " " in text.partition(" ")[2] else find(_OPEN, text)
    target = remove(
        r"^(?:(?:the|my|a|an|new|file|folder|website|site|page|link|url|app|application) )+| (?:in|with) (?:the|my|a) (?:web )?browser$",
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
    if only_uses(name, "app application program something it up"):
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


def _find_files(text: str, now: datetime) -> Reading:
    text = without_courtesy(text)
    named = find(r"\b(?:called|named|matching|with (?=.* in the name))(.+?)(?: in the name)?$", text)
    if named:
        words = named[1]
    else:
        words = remove(
            r"^.*?\b(?:find|search|look|locate|where(?:'s| is| are| did i (?:save|put))|list|show|have)\b",
            text,
        )
    words = remove(
        r"\b(?:(?:on|in) (?:my|this|the) (?:computer|laptop|disk|machine|folders|files|drive))\b|(?<![\w.-])(?:me|my|the|a|an|all|any|for|files?|documents?|folders?|about|that|of|with|saved|called)(?![\w.-])",
        words,
    )
    name = words.strip("\"' ").replace("pdfs", "pdf")
    return Reading("find_files", {"name": name}, sure=True) if name else Reading("find_files", missing="name")


def _read_file(text: str, now: datetime) -> Reading | None:
    path = remove(
        r"^(?:read|show(?: me)?|cat|print|what(?:'s| is) in)(?: the)?(?: contents? of)?(?: the)?(?: file)? ",
        without_courtesy(text),
    ).strip("\"'`")
    if find(rf"^(?:{_FILE})$", path) and " " not in path:
        return Reading("read_file", {"path": path}, sure=True)
    return None


def _write_clipboard(text: str, now: datetime) -> Reading | None:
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


def _status(text: str, now: datetime) -> Reading | None:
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


def _shell(text: str, now: datetime) -> Reading:
    """Takes the words for a shell command only where they plainly are one; otherwise a model writes it."""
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
    return {argument: Question(question, lambda text, now, known: Reading(tool, {argument: text}))}


COMMANDS = (
    Command(
        "set_volume",
        ("set_volume",),
        _volume,
        ("turn the volume up", "set the volume to 30", "volume down", "mute", "turn it down"),
        questions={"level": Question("To what percent?", _volume_level)},
        opening=r"^(?:(?:un)?mute|louder|quieter|vol(?:ume)? (?:up|down|(?:to |[+-])?\d+ ?%?)|set (?:the )?volume to \d+ ?%?)$",
        changes=True,
        needs=r"\bvol|sound|loud|quiet|soft|hear|speak|mute|audio|silen|voice|vocal|noise|music|\b(?:it|that|this) (?:up|down)\b",
    ),
    Command(
        "control_media",
        ("control_media",),
        _media,
        ("next song", "pause the music", "skip this track", "play the next song"),
        opening=r"^(?:play|(?:pause|unpause|resume)(?: (?:the )?(?:music|song|video|playback))?|(?:next|previous|skip) (?:song|track))$",
        changes=True,
        needs=r"song|track|music|play|tune|video|pause|resume|podcast|listen|\bone\b|\blist\b|\b(?:skip|next)(?: (?:it|this|that|ahead|please))*\W*$",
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
        opening=r"^(?:find|locate|search for) (?:(?:the|a|my|all) )?(?:files? (?:called|named) [^ ]+(?: [^ ]+)?$|\S*\.\w{2,4}$)",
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
        lambda text, now: Reading("read_clipboard", sure=True),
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
