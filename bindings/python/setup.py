"""Builds the extension from the kernel of the checkout that this folder is in."""

import re
from pathlib import Path

from pybind11.setup_helpers import Pybind11Extension
from setuptools import setup

ROOT = Path(__file__).resolve().parents[2]
KERNEL = ROOT / "kernel"

setup(
    version=re.findall(r"Aliquot VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[
        Pybind11Extension(
            "aliquot._native",
            ["native/module.cpp"],
            cxx_std=20,
            include_dirs=[str(KERNEL), str(KERNEL / "include")],
            extra_compile_args=["-O2", "-fno-strict-aliasing"],
        )
    ],
)
