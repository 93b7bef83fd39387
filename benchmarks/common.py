import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.profile import Profile


@contextmanager
def profile_with_starter():
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(os.environ["ASSISTANT_MODELS"]))
        for model in ("starter", "minilm"):
            profile.run("models", "install", model)
        profile.configure({"setup.done": True, "llm.model": "starter", "nudges.enabled": True})
        try:
            yield profile
        finally:
            profile.close()


def report(what, ours, baseline, figure, target, met):
    print(
        f"| {what} | {ours} | {baseline} | {figure} | {target} | {'met' if met else 'MISSED'} |", flush=True
    )
