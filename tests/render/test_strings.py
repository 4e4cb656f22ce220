"""Interface strings, where a gap is silent: a language falls back on English, and English on the key."""

import re
import tomllib

import pytest

from tests.support import ROOT
from tiza.strings import translator


def placeholders(code):
    """A language's name is written in that language, and so only once."""
    table = tomllib.loads((ROOT / f"theme/strings/{code}.toml").read_text(encoding="utf-8"))[code]
    return {
        k: set(re.findall(r"\{\w+\}", text)) for k, text in table.items() if not k.startswith("language.")
    }


def keys_named(pattern, call=r"\bt"):
    """The keys that the files name. One that ends in a computed part stands for all that start as it does."""
    known, named = translator("en").strings, set()
    for path in ROOT.glob(pattern):
        text = path.read_text(encoding="utf-8")
        named.update(re.findall(rf"""{call}\(\s*["'](\w+\.[\w.-]*\w)["'][,)]""", text))
        for start in re.findall(rf"{call}\(`(\w+\.[\w.-]*)\$\{{", text):
            named.update([key for key in known if key.startswith(start)] or [start])
    assert named
    return named


@pytest.mark.parametrize("code", sorted({p.stem for p in (ROOT / "theme/strings").glob("*.toml")} - {"en"}))
def test_a_language_has_the_keys_and_placeholders_of_english(code):
    assert placeholders(code) == placeholders("en")


def test_every_key_that_the_build_names_has_a_string():
    named = keys_named("tiza/**/*.py") | keys_named("theme/templates/**/*.*")
    assert named - translator("en").strings.keys() == set()


def test_every_key_that_a_script_names_is_sent_to_it():
    english = translator("en")
    sent = english.sent_to("scripts") | english.sent_to("launcher")
    assert keys_named("theme/js/**/*.js") - sent.keys() == set()


def test_every_key_that_the_kit_names_is_sent_to_it():
    assert keys_named("tiza/**/*.py", "Phrase") - translator("en").sent_to("python").keys() == set()
