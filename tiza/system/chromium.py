"""Finds a Chromium-based browser on this machine."""

import os
import shutil
from pathlib import Path

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

_CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium() -> str | None:
    """The one that `TIZA_CHROMIUM` names, or else the first on PATH or in a usual place."""
    chosen = os.environ.get("TIZA_CHROMIUM")
    found = (shutil.which(os.path.expandvars(name)) for name in ([chosen] if chosen else _CANDIDATES))
    return next(filter(None, found), None)


def headless(chromium: str, profile: Path) -> list[str]:
    """The start of a command that runs it with no window, apart from the user's own profile."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [chromium, "--headless", "--disable-gpu", *QUIET_FLAGS, *as_root, f"--user-data-dir={profile}"]
