"""The feature that CONTRIBUTING.md works through is built as it says, in a copy of the tree."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.profile import ROOT

COPIED = ("assistant", "resources", "scripts", "tests", "docs")
TITLED_BLOCK = re.compile(r'```python title="(.+?)"\n(.*?)```', re.DOTALL)


def run(tree, *arguments):
    path = os.pathsep.join([str(tree), os.environ["PYTHONPATH"]])
    command = [sys.executable, "-m", *arguments]
    environment = os.environ | {"PYTHONPATH": path}
    done = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def add_the_feature(tree):
    for name, code in TITLED_BLOCK.findall((ROOT / "CONTRIBUTING.md").read_text()):
        file = tree / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code)
        if name.startswith("assistant/"):
            (file.parent / "__init__.py").touch()
    app = tree / "assistant/app/__init__.py"
    listed = "from assistant.features.water.feature import feature as water\n\nFEATURES = (water,"
    app.write_text(app.read_text().replace("FEATURES = (", listed))


@pytest.mark.thorough
def test_the_worked_feature_runs_and_passes_the_checks(tmp_path, desktop, minilm_folder):
    for name in COPIED:
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / ".cache").symlink_to(ROOT / ".cache")
    add_the_feature(tmp_path)

    run(tmp_path, "scripts.new_migration", "water")
    run(tmp_path, "ruff", "check", "assistant/features/water", "assistant/store/migrations")
    run(tmp_path, "mypy", "assistant/features/water")
    of_tables = "glass or build_exactly or takes_its_changes"
    tests = ["tests/features/water", "tests/store/test_database.py", "tests/core/importing"]
    run(tmp_path, "pytest", *tests, "-k", of_tables)
