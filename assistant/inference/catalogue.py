"""The models that the app can download, each pinned to a revision and its checksums."""

from assistant.base.errors import InvalidInput
from assistant.inference.faces.models import FACE_MODELS
from assistant.inference.model import HubFile as HubFile
from assistant.inference.model import Model as Model
from assistant.inference.speech.models import SPEECH_MODELS

# The publisher's advice for answering without a thinking phase.
_QWEN_SAMPLING: dict[str, object] = {"temperature": 0.7, "top_p": 0.8, "top_k": 20, "min_p": 0}

QWEN_4B = Model(
    id="qwen3-4b",
    title="Qwen3 4B",
    about="Good answers in many languages. For machines with 8 GB of memory or more.",
    repository="unsloth/Qwen3-4B-Instruct-2507-GGUF",
    revision="a06e946bb6b655725eafa393f4a9745d460374c9",
    files=(
        HubFile(
            "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
            2_497_281_120,
            "3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597",
        ),
    ),
    installed_as="Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
    memory_needed=7_000_000_000,
    request_options=_QWEN_SAMPLING,
)
SMOLLM3 = Model(
    id="smollm3-3b",
    title="SmolLM3 3B",
    about="For six European languages, and machines with 8 GB of memory. It takes 2 GB once it is prepared.",
    repository="HuggingFaceTB/SmolLM3-3B",
    revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    files=(
        HubFile("config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
        HubFile(
            "chat_template.jinja", 5572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"
        ),
        HubFile(
            "tokenizer.json", 17_208_819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"
        ),
        HubFile(
            "model-00001-of-00002.safetensors",
            4_966_315_264,
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
        ),
        HubFile(
            "model-00002-of-00002.safetensors",
            1_183_919_744,
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
        ),
    ),
    installed_as="SmolLM3-3B-Q4_0.gguf",
    memory_needed=7_000_000_000,
    converter="assistant.inference.smollm_converter",
    converted_size=2_000_000_000,
    only_by_name=True,
    call_opening="<tool_call>\n",
    # An errand is to end the same way each time, so there is less chance than the publisher advises.
    request_options={"temperature": 0.2, "top_p": 0.95, "chat_template_kwargs": {"enable_thinking": False}},
)
QWEN_1_7B = Model(
    id="qwen3-1.7b",
    title="Qwen3 1.7B",
    about="Faster and simpler. For machines with 6 GB of memory.",
    repository="Qwen/Qwen3-1.7B-GGUF",
    revision="90862c4b9d2787eaed51d12237eafdfe7c5f6077",
    files=(
        HubFile(
            "Qwen3-1.7B-Q8_0.gguf",
            1_834_426_016,
            "061b54daade076b5d3362dac252678d17da8c68f07560be70818cace6590cb1a",
        ),
    ),
    installed_as="Qwen3-1.7B-Q8_0.gguf",
    memory_needed=5_000_000_000,
    request_options=_QWEN_SAMPLING | {"chat_template_kwargs": {"enable_thinking": False}},
)
STARTER = Model(
    id="starter",
    title="Starter (SmolLM2 135M)",
    about="A weak stand-in: it answers simple questions in English, and is often wrong.",
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files=(
        HubFile("config.json", 861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
        HubFile(
            "tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"
        ),
        HubFile(
            "tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
        ),
        HubFile(
            "model.safetensors",
            269_060_552,
            "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
        ),
    ),
    installed_as="SmolLM2-135M-Instruct-Q8_0.gguf",
    memory_needed=0,
    converter="assistant.inference.smollm_converter",
    weak=True,
    # So small a model is at its best with no randomness, and loops without a penalty and a cap.
    request_options={"temperature": 0, "repeat_penalty": 1.1, "max_tokens": 768},
)

CHAT_MODELS = (QWEN_4B, SMOLLM3, QWEN_1_7B, STARTER)  # best first

MINILM = Model(
    id="minilm",
    title="The model for instant commands",
    about="all-MiniLM-L6-v2, which tells a command from a question.",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(
        HubFile(
            "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
        ),
        HubFile(
            "onnx/model_quantized.onnx",
            22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
    ),
    installed_as="all-MiniLM-L6-v2",
    memory_needed=0,
)
RERANKER = Model(
    id="reranker",
    title="The model that finds answers",
    about="ms-marco-MiniLM-L6-v2, which tells whether something that you have saved answers a question.",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files=(
        HubFile("config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
        HubFile(
            "tokenizer.json", 711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"
        ),
        HubFile(
            "model.safetensors",
            90_870_598,
            "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        ),
    ),
    installed_as="ms-marco-MiniLM-L6-v2",
    memory_needed=0,
    converter="assistant.inference.reranker_converter",
)
HELPER_MODELS = (MINILM, RERANKER, *SPEECH_MODELS, *FACE_MODELS)


def find_model(name: str, models: tuple[Model, ...] = CHAT_MODELS + HELPER_MODELS) -> Model:
    """Finds a model by its id or its repository, or raises InvalidInput with the choices."""
    for model in models:
        if name and name.lower() in (model.id, model.repository.lower()):
            return model
    choices = ", ".join(model.id for model in models)
    raise InvalidInput(f"There is no model “{name}”. Choose from: {choices}.")
