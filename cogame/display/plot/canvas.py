"""What every picture shares."""

from typing import Any

from matplotlib.axes import Axes

BLUE, RED, GREY, GREEN = "#0072b2", "#d55e00", "#777777", "#009e73"
SERIES = (BLUE, RED, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # safe for colour blindness
MARKERS = "osD^vP*"


def canvas(ax: Axes | None, size: tuple[float, float] = (6.4, 4), **options: Any) -> Any:
    """The axes given, or new ones."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=size, layout="constrained", subplot_kw=options)
        ax.spines[["top", "right"]].set_visible(False)
    return ax


def plain(text: object) -> str:
    """A name as Matplotlib will show it literally, and not as mathematics or a hidden label."""
    shown = str(text).replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown
