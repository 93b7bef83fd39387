"""Whether llama.cpp can use a graphics processor here, and how to get a build that can."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

# This one build serves NVIDIA's, AMD's and Intel's, and needs nothing but the driver.
VULKAN_BUILDS = "https://xorbitsai.github.io/xllamacpp/whl/vulkan"
_VENDORS = {"0x10de": "NVIDIA", "0x1002": "AMD"}  # Intel's are mostly too small to be worth it
_CARDS = Path("/sys/class/drm")


def usable_device() -> str:
    """Names the graphics processor that the installed build sees, if any. Only a worker calls this."""
    import xllamacpp

    devices = xllamacpp.get_device_info()
    return next((str(device["description"]) for device in devices if device["type"].name.endswith("GPU")), "")


def maker_of_card(cards: Path = _CARDS) -> str:
    """Names the maker of this machine's graphics card, if it has one that would help."""
    vendors = (file.read_text().strip() for file in cards.glob("card*/device/vendor"))
    maker = next((_VENDORS[vendor] for vendor in vendors if vendor in _VENDORS), "")
    return maker or ("NVIDIA" if shutil.which("nvidia-smi") else "")


def install_command() -> str:
    """The command that replaces the build. A bundle has none."""
    if getattr(sys, "frozen", False):
        return ""
    build = f"xllamacpp=={version('xllamacpp')}"
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes its environments without pip
        installer = ["uv", "pip", "install", "--python", sys.executable]
    return subprocess.list2cmdline(
        [*installer, "--force-reinstall", "--no-deps", build, "--index-url", VULKAN_BUILDS]
    )
