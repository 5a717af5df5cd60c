"""Builds the C searches as one extension; everything else is in pyproject.toml.

To build a wheel for 64-bit Windows on another system, set PUZZLES_CROSS_PYTHON to the folder of a
Python for Windows.
"""

import os
import sys
import sysconfig

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CROSS_PYTHON = os.environ.get("PUZZLES_CROSS_PYTHON")
PLATFORM = "win-amd64" if CROSS_PYTHON else sysconfig.get_platform()
ZIG_PROCESSORS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}
# One wheel serves every Python from 3.11 on, except the free-threaded ones, which have no such ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


class BuildWithZig(build_ext):
    """For Windows. MSVC lacks the vector types and builtins, and pip can fetch zig's clang."""

    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".pyd"

    def build_extension(self, ext: Extension) -> None:
        python = CROSS_PYTHON or sys.base_prefix
        library = "python3.lib" if STABLE_ABI else f"python3{sys.version_info.minor}t.lib"
        # zig leaves other files beside its output, which must stay out of the wheel.
        built = os.path.join(self.build_temp, "searches.pyd")
        self.spawn(
            [
                *(sys.executable, "-m", "ziglang", "cc", "-shared", "-s", "-o", built),
                f"--target={ZIG_PROCESSORS[PLATFORM]}-windows-gnu",
                f"-I{os.path.join(python, 'include')}",
                *([] if STABLE_ABI else ["-DPy_GIL_DISABLED"]),
                *ext.extra_compile_args,
                *map(str, ext.sources),
                os.path.join(python, "libs", library),
            ]
        )
        wanted = self.get_ext_fullpath(ext.name)
        self.mkpath(os.path.dirname(wanted))
        self.copy_file(built, wanted)


wheel = {"py_limited_api": "cp311"} if STABLE_ABI else {}
setup(
    cffi_modules=["csrc/build_ffi.py:ffibuilder"],
    cmdclass={"build_ext": BuildWithZig if PLATFORM in ZIG_PROCESSORS else build_ext},
    options={"bdist_wheel": wheel | ({"plat_name": PLATFORM} if CROSS_PYTHON else {})},
)
