"""A plot's file. This needs no matplotlib, so that a bad call is refused before any work."""

import io
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..outputs import write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ".png", ".svg", ".pdf"


def check_plot(path: Path | None) -> None:
    if path and path.suffix.lower() not in FORMATS:
        raise ValueError(f"a plot's name must end in one of {', '.join(FORMATS)}")
    if not find_spec("matplotlib"):
        raise ValueError('plots need matplotlib, which is an extra: pip install ".[plot]"')


def picture(figure: "Figure", form: str) -> bytes:
    with io.BytesIO() as file:
        figure.savefig(file, format=form, dpi="figure")
        return file.getvalue()


def save_plot(figure: "Figure", path: Path) -> None:
    write_file(path, picture(figure, path.suffix[1:].lower()))
