"""`python build.py test [PYTEST ARGS]`: installs what the tests need, then runs lint, types and tests."""

import compileall
import os
import re
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

from tests.support import ROOT
from tiza.diagnostics import TizaError
from tiza.system import cache, node
from tiza.system.chromium import find_chromium

THEME = ROOT / "theme"
WORKERS = min(4, (os.cpu_count() or 1) + 1)
"""One more than the cores, since some tests mostly wait."""


def install_node_tools():
    stamp, wanted = THEME / "node_modules/.stamp", cache.digest((THEME / "package-lock.json").read_bytes())
    if not stamp.exists() or stamp.read_text() != wanted:
        node.npm_ci(THEME)
        stamp.write_text(wanted)


def playwright_chromium():
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def install_chromium():
    if found := find_chromium() or playwright_chromium():
        return found
    print("Installing Chromium...", flush=True)
    if (
        subprocess.call(
            [sys.executable, "-m", "playwright", "install", "--with-deps", "--no-shell", "chromium"]
        )
        == 0
    ):
        return playwright_chromium()
    if shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.call([*apt, "update"])
        subprocess.call([*apt, "install", "-y", "--no-install-recommends", "chromium"])
    return find_chromium() or sys.exit(
        "Chromium could not be installed: install it, or set TIZA_CHROMIUM to it"
    )


def main(arguments):
    install_node_tools()
    # Where Python may not write bytecode, each of the hundreds of builds would compile Tiza again.
    compileall.compile_dir(ROOT / "tiza", quiet=1, rx=re.compile("starter"))
    os.environ["TIZA_CHROMIUM"] = install_chromium()
    python, modules = [sys.executable, "-m"], THEME / "node_modules"
    checks = {
        "ruff check": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "biome": [node.executable(), modules / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
        "mypy": [*python, "mypy"],
        "tsc": [node.executable(), modules / "typescript/bin/tsc", "--checkJs", "-p", THEME],
        "pytest": [*python, "pytest", "-n", str(WORKERS), "--dist", "loadfile", *arguments],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except TizaError as error:
        sys.exit(error.message)
