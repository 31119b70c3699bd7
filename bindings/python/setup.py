"""Builds Sapper's C library into the package. It needs Go, a C compiler and the whole repository."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HERE = Path(__file__).resolve().parent
C_MODULE = HERE.parent / "c"
LIBRARY = {"win32": "sapper.dll", "darwin": "libsapper.dylib"}.get(sys.platform, "libsapper.so")
OLDEST_MACOS = "12.0"  # that Go runs on


class BuildWithLibrary(build_py):  # type: ignore[misc]
    """Adds the library and the licence to the modules."""

    def run(self) -> None:
        """Compile the library where the package is being put together."""
        super().run()
        if not C_MODULE.is_dir():
            sys.exit("Sapper's Go source is missing: build the wheel from bindings/python in a whole checkout")
        if not shutil.which("go"):
            sys.exit("building Sapper needs Go 1.26 or later on the PATH, and a C compiler; a wheel needs neither")
        package = Path(HERE / "src" if self.editable_mode else self.build_lib).resolve() / "sapper"
        flags = ["-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w"]
        settings = {"CGO_ENABLED": "1", "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
        subprocess.run(
            ["go", "build", *flags, "-o", package / LIBRARY], cwd=C_MODULE, env=os.environ | settings, check=True
        )
        # Go writes a header of its own, and ours is the documented one.
        (package / LIBRARY).with_suffix(".h").unlink()
        shutil.copy(C_MODULE / "sapper.h", package)
        shutil.copy(HERE.parents[1] / "LICENSE", package)


def platform_name() -> str:
    """Return the system that the library is for. It uses nothing of Python's, so any Python 3 there will do."""
    if sys.platform == "darwin":  # where Python itself may be for two processors
        return f"macosx-{OLDEST_MACOS}-{platform.machine()}"
    return sysconfig.get_platform()


setup(cmdclass={"build_py": BuildWithLibrary}, options={"bdist_wheel": {"plat_name": platform_name()}})
