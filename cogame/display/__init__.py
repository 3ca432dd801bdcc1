"""Text, Markdown, LaTeX and HTML; pictures; and worked steps."""

from typing import TYPE_CHECKING

import lazy_loader

from cogame.display.describe import describe
from cogame.display.formats import FORMATS
from cogame.errors import choose

if TYPE_CHECKING:
    from cogame.display import plot as plot
else:
    __getattr__, *_ = lazy_loader.attach(__name__, ["plot"])  # Matplotlib is slow to load


def render(result: object, form: str = "text") -> str:
    """Render any result as "text", "markdown", "latex" or "html"."""
    return choose("format", form, FORMATS).render(describe(result))
