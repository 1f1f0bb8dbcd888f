from suite.conftest import command

__all__ = ["command"]
