"""The theme's Jinja templates, with a book's replacements."""

import functools
import traceback
from pathlib import Path

import jinja2

from tiza.diagnostics import Place, TizaError
from tiza.strings import direction
from tiza.system.files import read_text, stamp
from tiza.system.theme_files import THEME, theme_files


class Templates:
    """`{% extends "tiza/page.html" %}` reaches our template from the one that replaces it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.replaced = (root / "theme/templates").is_dir() and root / "theme" != THEME
        layers = (("tiza/", theme_files(None, "templates")), ("", theme_files(root, "templates")))
        self._environment = _environment(
            tuple(
                (prefix + name.removeprefix("templates/"), path, stamp(path))
                for prefix, files in layers
                for name, path in files.items()
            )
        )

    def render(self, template: str, /, **context: object) -> str:
        try:
            return self._environment.get_template(template).render(context)
        except (jinja2.TemplateError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            folder = self._root / "theme"
            frames = [
                f
                for f in traceback.extract_tb(error.__traceback__)
                if Path(f.filename).is_relative_to(folder)
            ]
            if not frames:
                raise TizaError(f"the template {template} fails: {error!r}") from error
            place = Place(
                Path(frames[-1].filename).relative_to(self._root).as_posix(), frames[-1].lineno or 1
            )
            problem = getattr(error, "message", None) or error
            raise TizaError(
                f"this template fails ({problem}); see docs/theme.md for what it may use", place
            ) from error


@functools.lru_cache(maxsize=2)
def _environment(files: tuple[tuple[str, Path, object], ...]) -> jinja2.Environment:
    paths = {name: path for name, path, _ in files}

    def source(name: str) -> tuple[str, str, None] | None:
        if name not in paths:
            return None
        return read_text(paths[name], Place(f"theme/templates/{name}")), str(paths[name]), None

    loader = jinja2.FunctionLoader(source)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.globals["direction"] = direction
    return environment
