"""The catalogue's entries for hearing and speaking."""

from assistant.inference.model import HubFile, Model

_WHISPER_SHARED = (
    HubFile("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
    HubFile(
        "preprocessor_config.json",
        184_990,
        "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666",
    ),
)


_SizeAndChecksum = tuple[int, str]


def _whisper(
    size: str,
    about: str,
    revision: str,
    *,
    config: _SizeAndChecksum,
    generation: _SizeAndChecksum,
    weights: _SizeAndChecksum,
) -> Model:
    return Model(
        id=f"whisper-{size}",
        title=f"Whisper {size}",
        about=about,
        repository=f"openai/whisper-{size}",
        revision=revision,
        files=(
            *_WHISPER_SHARED,
            HubFile("config.json", *config),
            HubFile("generation_config.json", *generation),
            HubFile("model.safetensors", *weights),
        ),
        installed_as=f"whisper-{size}",
        memory_needed=0,
        converter="assistant.inference.speech.converter",
    )


def _piper(folder: str, about: str, *, weights: _SizeAndChecksum, config: _SizeAndChecksum) -> Model:
    name = folder.replace("/", "-")
    _, speaker, _ = folder.split("/")  # between the locale and the quality
    path = f"en/{folder}/{name}.onnx"
    return Model(
        id=f"piper-{speaker}",
        title=f"The Piper voice “{speaker}”",
        about=about,
        repository="rhasspy/piper-voices",
        revision="787e2bde51f316fdd6727dbe37b765f37c766413",
        files=(HubFile(path, *weights), HubFile(f"{path}.json", *config)),
        installed_as=name,
        memory_needed=0,
    )


WHISPER_MODELS = {
    "tiny": _whisper(
        "tiny",
        "Speech to text: the fastest, with the most mistakes.",
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        config=(1_983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
        generation=(3_747, "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512"),
        weights=(151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
    ),
    "base": _whisper(
        "base",
        "Speech to text: quick, and good in English.",
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        config=(1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        generation=(3_807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
        weights=(290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ),
    "small": _whisper(
        "small",
        "Speech to text: the most exact, above all outside English, and three times slower.",
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        config=(1_967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
        generation=(3_868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
        weights=(966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
    ),
}
VOICE_DETECTOR = Model(
    id="voice-detector",
    title="The voice detector",
    about="pyannote segmentation 3.0, which tells speech from noise.",
    repository="onnx-community/pyannote-segmentation-3.0",
    revision="733a93b6473d019a773298e08cefa686894b1854",
    files=(
        HubFile(
            "onnx/model.onnx", 5_986_908, "057ee564753071c0b09b5b611648b50ac188d50846bff5f01e9f7bbf1591ea25"
        ),
    ),
    installed_as="pyannote-segmentation-3.0.onnx",
    memory_needed=0,
)
PIPER_VOICES = {
    "ljspeech": _piper(
        "en_US/ljspeech/medium",
        "A woman, in American English.",
        weights=(63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        config=(4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    "john": _piper(
        "en_US/john/medium",
        "A man, in American English.",
        weights=(63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        config=(4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    "cori": _piper(
        "en_GB/cori/high",
        "A woman, in British English.",
        weights=(114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        config=(4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
}
SPEECH_MODELS = (*WHISPER_MODELS.values(), VOICE_DETECTOR, *PIPER_VOICES.values())
