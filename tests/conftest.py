import contextlib

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT, run_tiza, serving, watched_page, write_files
from tiza.kit.text import set_language
from tiza.strings import translator
from tiza.system.chromium import QUIET_FLAGS, find_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=120_000)
# The build sends these with each request; tests that call the kit directly do not.
for code in ("es", "en"):
    set_language(code, translator(code).sent_to("python"))
# V8 would spend a second optimising each interpreter, which a test then throws away.
SHORT_VISITS = "--js-flags=--wasm-tiering-budget=500000000"


@pytest.fixture(scope="session")
def tiza():
    return run_tiza


@pytest.fixture(scope="session")
def make_site(tmp_path_factory):
    def make(files, *options):
        book = write_files(tmp_path_factory.mktemp("book"), files)
        result = run_tiza("build", book, *options)
        assert result.returncode == 0, result.stderr
        return book / "site"

    return make


@pytest.fixture(scope="session")
def book_site(tmp_path_factory, worker_id):
    """This repository's book, built once for all the test processes."""
    base = tmp_path_factory.getbasetemp()
    site = (base if worker_id == "master" else base.parent) / "the book" / "site"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            result = run_tiza("build", ROOT, "-o", site)
            assert result.returncode == 0, result.stderr
    return site


@pytest.fixture(scope="session")
def serve():
    with contextlib.ExitStack() as stack:
        yield lambda folder, *handler: stack.enter_context(serving(folder, *handler))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET_FLAGS, SHORT_VISITS]
        )
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, **options))


@pytest.fixture
def page(new_page):
    return new_page()
