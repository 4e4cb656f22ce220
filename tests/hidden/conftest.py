from tests.commands.conftest import build

__all__ = ["build"]
