"""Both ways to draw a page."""

from .markdown import markdown
from .terminal import terminal

__all__ = ["markdown", "terminal"]
