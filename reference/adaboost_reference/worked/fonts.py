"""Fonts that can draw a table's own words."""

from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

DEFAULT = "DejaVu Sans"  # comes with matplotlib


def fonts_for(text: str) -> tuple[list[str], set[str]]:
    """Return the families to draw the text with, and the characters that none of them has.

    The installed fonts are listed afresh, since matplotlib's own list misses newer ones.
    """
    families, default = [DEFAULT], FT2Font(font_manager.findfont(DEFAULT))
    missing = {c for c in text if not default.get_char_index(ord(c))}
    for path in sorted(font_manager.findSystemFonts(), key=_preference) if missing else []:
        with suppress(OSError, RuntimeError):  # a damaged font, or one of bitmaps
            font = FT2Font(path)
            found = {c for c in missing if font.get_char_index(ord(c))}
            if found and "lastresort" not in font.family_name.lower().replace(" ", ""):
                if all(known.fname != path for known in font_manager.fontManager.ttflist):
                    font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                missing -= found
        if not missing:
            break
    return families, missing


def _preference(path: str) -> tuple[bool, bool, str]:
    """Regular sans-serif faces first, as the rest of the plot is."""
    name = path.lower()
    return "bold" in name, not any(s in name for s in ("sans", "hei", "msyh", "pingfang")), name
