"""Stock faster-whisper: a path in, a line of JSON out. It runs in an environment of its own."""

import json
import sys
import time

from faster_whisper import WhisperModel

model = WhisperModel(sys.argv[1], device="cpu", compute_type="int8")
for path in sys.stdin:
    began = time.perf_counter()
    segments, _ = model.transcribe(path.strip(), beam_size=1, language="en")
    text = "".join(segment.text for segment in segments)
    print(json.dumps({"text": text, "seconds": time.perf_counter() - began}), flush=True)
