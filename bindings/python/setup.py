"""Builds Sapper's C library into the package. It needs Go, a C compiler and the whole repository.

A wheel's tag follows what Go builds for. With SAPPER_WHEEL set to one of TARGETS, Zig compiles for that; see wheels.py.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

HERE = Path(__file__).resolve().parent
ROOT, C_MODULE = HERE.parents[1], HERE.parent / "c"
OLDEST_MACOS = "12.0"  # that Go runs on

# By tag: Go's system and processor, and Zig's name for both.
TARGETS = {
    "manylinux_2_17_x86_64": ("linux", "amd64", "x86_64-linux-gnu.2.17"),
    "manylinux_2_17_aarch64": ("linux", "arm64", "aarch64-linux-gnu.2.17"),
    "win_amd64": ("windows", "amd64", "x86_64-windows-gnu"),
}
# The tags of a build by the machine's own compiler. On Linux it needs a C library as new as the machine's.
NATIVE_TAGS = {
    "linux/amd64": "linux_x86_64",
    "linux/arm64": "linux_aarch64",
    "linux/ppc64le": "linux_ppc64le",
    "linux/riscv64": "linux_riscv64",
    "linux/s390x": "linux_s390x",
    "darwin/amd64": f"macosx_{OLDEST_MACOS.replace('.', '_')}_x86_64",
    "darwin/arm64": f"macosx_{OLDEST_MACOS.replace('.', '_')}_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}
LIBRARIES = {"windows": "sapper.dll", "darwin": "libsapper.dylib"}


def go(*arguments: str | Path) -> str:
    """Run Go for the wheel's target, and for the oldest of its processors. Return what that prints."""
    settings = {"CGO_ENABLED": "1", "GOAMD64": "v1", "GOARM64": "v8.0", "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    if tag := os.environ.get("SAPPER_WHEEL"):
        system, processor, target = TARGETS[tag]
        settings |= {"GOOS": system, "GOARCH": processor, "CC": f"zig cc -target {target}"}
    if not shutil.which("go"):
        sys.exit("building Sapper needs Go 1.26 or later on the PATH, and a C compiler; a wheel needs neither")
    return subprocess.check_output(["go", *arguments], cwd=C_MODULE, env=os.environ | settings, text=True)


def licences() -> str:
    """Return those of Go and of the other modules in the library, which ask to go with it."""
    template = "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"
    folders = dict(line.split(" ", 1) for line in go("list", "-deps", "-f", template).splitlines())
    folders["Go"] = go("env", "GOROOT").strip()
    others = {name: Path(folder) for name, folder in folders.items() if Path(folder) not in (ROOT, C_MODULE)}
    return "\n".join(
        f"==== {name} ====\n\n{file.read_text('utf-8')}"
        for name, folder in sorted(others.items())
        for file in sorted(folder.glob("LICENSE*"))
    )


class BuildWithLibrary(build_py):  # type: ignore[misc]
    """Adds the library, its header, the README and the licences to the modules."""

    def run(self) -> None:
        """Compile the library where the package is being put together."""
        super().run()
        package = Path(HERE / "src" if self.editable_mode else self.build_lib).resolve() / "sapper"
        for earlier in package.glob("*sapper.*"):  # which may be for another system
            earlier.unlink()
        library = package / LIBRARIES.get(go("env", "GOOS").strip(), "libsapper.so")
        go("build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", library)
        library.with_suffix(".h").unlink()  # Go writes a header of its own, and ours is the documented one.
        for file in (C_MODULE / "sapper.h", ROOT / "README.md", ROOT / "LICENSE"):
            shutil.copy(file, package)
        (package / "LICENSE-others").write_text(licences(), "utf-8")


class TagAsBuilt(bdist_wheel):  # type: ignore[misc]
    """Tags a wheel for the system that its library is for."""

    plat_name: str | None

    def finalize_options(self) -> None:
        """Refuse any other tag. The library uses nothing of Python's, so any Python 3 there will do."""
        built_for = "/".join(go("env", "GOOS", "GOARCH").split())
        tag = os.environ.get("SAPPER_WHEEL") or NATIVE_TAGS.get(built_for)
        if tag is None:
            sys.exit(f"Sapper has no wheel for {built_for}; it needs 64-bit Linux, macOS or Windows")
        if self.plat_name not in (None, tag):
            sys.exit(f"the library is built for {tag}, so the wheel cannot be tagged {self.plat_name}")
        self.plat_name = tag
        super().finalize_options()


if __name__ == "__main__":
    if not C_MODULE.is_dir():
        sys.exit("Sapper's Go source is missing: build the wheel from bindings/python in a whole checkout")
    setup(
        cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": TagAsBuilt},
        long_description=(ROOT / "README.md").read_text("utf-8"),
        long_description_content_type="text/markdown",
        license="MIT",
    )
