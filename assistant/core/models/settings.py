"""The settings that choose the language model, and say how it is reached."""

from assistant.base.setting import Address, Choice, LongText, Number, Section, Switch, Text

PROVIDER = Choice(
    "llm.provider",
    "embedded",
    "Answers come from",
    "A model that the app runs itself, any OpenAI-compatible server, or no model.",
    options={"embedded": "A built-in model", "server": "A server", "none": "No model"},
    section=Section.MODEL,
)
BASE_URL = Address(
    "llm.base_url",
    "",
    "Address",
    "The server's API address. It usually ends in /v1.",
    section=Section.MODEL,
    shown_when=(PROVIDER, ("server",)),
)
IS_REMOTE = Switch(
    "llm.is_remote",
    False,
    "It is on another machine",
    "For a local address that leads elsewhere, such as a tunnel or a proxy.",
    section=Section.MODEL,
    shown_when=(PROVIDER, ("server",)),
)
MODEL = Text(
    "llm.model",
    "",
    "Model",
    "On a server, the model's name. Built in, a name from `models list` or the path of a GGUF file; "
    "otherwise the best one installed.",
)
TIMEOUT = Number(
    "llm.timeout_seconds",
    120,
    "Time-out",
    "How long the model may stay silent, before or during an answer.",
    minimum=1,
    maximum=3600,
    unit="s",
    section=Section.MODEL,
    shown_when=(PROVIDER, ("embedded", "server")),
)
CONTEXT_TOKENS = Number(
    "llm.context_tokens",
    0,
    "Context size",
    "How much of a chat the model reads. The oldest turns are left out first.",
    minimum=0,
    maximum=2_000_000,
    unit="tokens",
    zero_means="Automatic",
    section=Section.MODEL,
    shown_when=(PROVIDER, ("embedded", "server")),
)
IDLE_SECONDS = Number(
    "llm.idle_seconds",
    300,
    "Unload when idle for",
    "The built-in model and the helper processes then give their memory back.",
    minimum=1,
    maximum=86_400,
    unit="s",
    section=Section.MODEL,
    shown_when=(PROVIDER, ("embedded",)),
)
INSTRUCTIONS = LongText(
    "llm.instructions",
    "",
    "Standing instructions",
    "For every chat, such as “Use metric units”. They go to the model that answers, wherever it runs.",
    section=Section.MODEL,
    personal=True,
    shown_when=(PROVIDER, ("embedded", "server")),
)
ALL = (PROVIDER, BASE_URL, IS_REMOTE, MODEL, INSTRUCTIONS, TIMEOUT, CONTEXT_TOKENS, IDLE_SECONDS)
