"""The only import of onnxruntime. Left alone, it makes a device id and reports to Microsoft."""

import os
from pathlib import Path
from typing import Any

ERRORS_ONLY = 3  # among its levels of logging


def runtime() -> Any:
    """Imports onnxruntime with its telemetry off. Call it before importing a library that imports it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read during the import
    import onnxruntime  # noqa: TID251

    onnxruntime.disable_telemetry_events()  # for the Windows builds that ignore the variable
    return onnxruntime


def open_session(model: Path, threads: int = 1) -> Any:
    """Loads an ONNX model to run on the processor."""
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = ERRORS_ONLY
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
