"""Builds the wheels for Linux and Windows into a folder, by default dist. It needs Go, Zig and setuptools."""

import os
import shutil
import subprocess
import sys

from setup import HERE, TARGETS

if __name__ == "__main__":
    if not shutil.which("zig"):
        sys.exit("these wheels need Zig on the PATH, as their C compiler; conda-forge has it")
    folder = sys.argv[1] if len(sys.argv) > 1 else "dist"
    for tag in TARGETS:
        pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder]
        if subprocess.call([*pip, HERE], env=os.environ | {"SAPPER_WHEEL": tag}):
            sys.exit(f"the wheel for {tag} could not be built")
