"""Text, Markdown, LaTeX and HTML; pictures; and worked steps."""

from cogame.display.describe import describe
from cogame.display.formats import FORMATS
from cogame.errors import choose


def render(result: object, form: str = "text") -> str:
    """Render any result as "text", "markdown", "latex" or "html"."""
    return choose("format", form, FORMATS).render(describe(result))
