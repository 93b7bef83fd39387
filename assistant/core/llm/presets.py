"""Well-known OpenAI-compatible servers."""

from msgspec import Struct

from assistant.privacy.addresses import host_of, is_loopback

DEFAULT_CONTEXT_TOKENS = 8192
HOSTED_CONTEXT_TOKENS = 32_768


class Preset(Struct, frozen=True):
    """A well-known server: its address, its usual context size, and the variable that may hold its key."""

    name: str
    base_url: str
    context_tokens: int
    key_variable: str | None = None


PRESETS = (
    # These two load a model with 4096 tokens unless told otherwise, and Ollama cuts a prompt silently.
    Preset("Ollama", "http://localhost:11434/v1", 4096),
    Preset("LM Studio", "http://localhost:1234/v1", 4096),
    Preset("llama.cpp", "http://localhost:8080/v1", DEFAULT_CONTEXT_TOKENS),
    Preset("vLLM", "http://localhost:8000/v1", DEFAULT_CONTEXT_TOKENS),
    Preset("OpenAI", "https://api.openai.com/v1", HOSTED_CONTEXT_TOKENS, "OPENAI_API_KEY"),
    Preset("OpenRouter", "https://openrouter.ai/api/v1", HOSTED_CONTEXT_TOKENS, "OPENROUTER_API_KEY"),
    Preset("Mistral", "https://api.mistral.ai/v1", HOSTED_CONTEXT_TOKENS, "MISTRAL_API_KEY"),
    Preset("Groq", "https://api.groq.com/openai/v1", HOSTED_CONTEXT_TOKENS, "GROQ_API_KEY"),
)


def preset_for(base_url: str) -> Preset | None:
    """Returns the well-known server at this address, if it is one."""
    return next((preset for preset in PRESETS if _identity(preset.base_url) == _identity(base_url)), None)


def _identity(url: str) -> tuple[str, str]:
    """Returns the scheme and the host. This machine has several names, so there only the port counts."""
    scheme = url.partition(":")[0].lower()
    host = host_of(url)
    if is_loopback(url):
        return scheme, host.rpartition(":")[2]
    return scheme, host
