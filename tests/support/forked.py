"""Runs `assistant` commands in forks of a process that has imported the app. That saves most of a second.

A fork is still a process of its own that runs the real `main`. The tests of `cli/`, `e2e/` and `packaging/`
start each command from nothing.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path

STREAMS = ("stdin", "stdout", "stderr")


class Forker:
    """The test's end. It starts the other end when it is first used."""

    def __init__(self):
        self._process = None
        self.in_use = threading.Lock()  # it runs one command at a time

    def run(self, arguments, environment, stdin):
        if self._process is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            # In a session of its own, so that a command that hangs can be killed with it.
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__], text=True, start_new_session=True, **pipes
            )
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "stdin").write_text(stdin, newline="")
            request = {
                "arguments": [os.fspath(each) for each in arguments],
                "environment": environment,
                "folder": folder,
                "cwd": str(Path.cwd()),
            }
            try:
                print(json.dumps(request), file=self._process.stdin, flush=True)
                status = int(self._process.stdout.readline())
            except BaseException:  # such as the test's time-out
                self.close()
                raise
            output = Path(folder, "stdout").read_text()
            errors = Path(folder, "stderr").read_text()
        return subprocess.CompletedProcess(arguments, status, output, errors)

    def close(self):
        if self._process:
            with self._process:
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process = None


def serve():
    # What every command imports, and what a new profile's first one does.
    import alembic.command  # noqa: F401

    import assistant.cli.built_in
    import assistant.cli.main  # noqa: F401

    gc.freeze()
    for line in sys.stdin:
        pid = os.fork()
        if pid == 0:
            os._exit(run_command(json.loads(line)))
        _, status = os.waitpid(pid, 0)
        print(os.waitstatus_to_exitcode(status), flush=True)


def run_command(request):
    """In the fork: takes on the command's surroundings, runs it, and returns its exit status."""
    from assistant.cli.main import main

    os.environ.clear()
    os.environ.update(request["environment"])
    os.chdir(request["cwd"])
    time.tzset()
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(Path(request["folder"], name), os.O_RDWR | os.O_CREAT), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 (the old one has read ahead)
    sys.argv = ["assistant", *request["arguments"]]
    try:
        return main()
    except SystemExit as leaving:
        return leaving.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()


if __name__ == "__main__":
    serve()
