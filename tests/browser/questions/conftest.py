from pathlib import Path

import pytest

from tests.support import read_tree


@pytest.fixture(scope="session")
def kinds_site(make_site):
    return make_site(read_tree(Path(__file__).parent / "book"), "--strict")


@pytest.fixture
def lesson(kinds_site):
    """From a folder, with no server."""
    return (kinds_site / "index.html").as_uri()
