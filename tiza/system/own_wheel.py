"""Packs the installed Tiza as a wheel."""

import base64
import hashlib
import importlib.metadata
import io
import zipfile
from pathlib import Path

import tiza
from tiza.system.files import public_files
from tiza.system.theme_files import THEME

_PACKAGE = Path(tiza.__file__).parent


def own_wheel() -> bytes:
    """This very Tiza, for the workflow to install: it is in no package index, and the book then builds on
    GitHub as it does here."""
    files = {
        f"tiza/{file.relative_to(_PACKAGE).as_posix()}": file.read_bytes() for file in public_files(_PACKAGE)
    }
    files |= {
        f"tiza/theme/{file.relative_to(THEME).as_posix()}": file.read_bytes() for file in public_files(THEME)
    }
    files["tiza/LICENSE"] = (THEME.parent / "LICENSE").read_bytes()
    info, installed = f"tiza-{tiza.__version__}.dist-info", importlib.metadata.distribution("tiza")
    files |= {
        f"{info}/{name}": (installed.read_text(name) or "").encode()
        for name in ("METADATA", "entry_points.txt")
    }
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: tiza\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = [
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}"
        for name, data in files.items()
    ]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return wheel.getvalue()
