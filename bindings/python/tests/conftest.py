import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def repository():
    return Path(__file__).parents[3]


@pytest.fixture
def run_script(tmp_path):
    """Runs a program in a process of its own, and returns what it prints. A hang is a failure."""

    def run(source):
        script = tmp_path / "script.py"
        script.write_text(textwrap.dedent(source))
        done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
