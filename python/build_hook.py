"""Compiles the program into the wheel, for the system that GOOS and GOARCH name or else for this one."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so one wheel serves every C library and every Python.
PLATFORMS = {
    ("linux", "amd64"): "manylinux2014_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux2014_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class ProgramHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("go"):
            raise RuntimeError("building hence needs Go on the PATH: install it from go.dev, or install a wheel")
        system, architecture = self.go("env", "GOOS", "GOARCH").split()
        name = "hence.exe" if system == "windows" else "hence"
        self.scratch = tempfile.TemporaryDirectory()
        program = os.path.join(self.scratch.name, name)
        self.go("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program, ".")

        native = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = "py3-none-" + PLATFORMS.get((system, architecture), native)
        build_data["pure_python"] = False
        build_data["shared_scripts"] = {program: name}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def go(self, *arguments: str) -> str:
        return subprocess.check_output(
            ["go", *arguments], cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"}, text=True
        )
