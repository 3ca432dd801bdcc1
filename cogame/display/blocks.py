"""The few blocks from which every result is described. All their text is plain, never markup."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cogame.display.pages import ENDINGS, page
from cogame.errors import choose
from cogame.games.shown import Shown
from cogame.storage import save_text


class Heading(NamedTuple):
    """A title. Level 1 is the document's own."""

    text: str
    level: int = 2


class Paragraph(NamedTuple):
    """Running text, with any lines that are set off beneath it."""

    text: str
    details: Sequence[str] = ()


class Grid(NamedTuple):
    """A table. A cell is text, or an exact number to be set as mathematics."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]


class Picture(NamedTuple):
    """An SVG drawing, which formats other than HTML replace with its caption."""

    svg: str
    caption: str


Block = Heading | Paragraph | Grid | Picture


class Document(Shown):
    """A description that is a result in itself, such as worked steps."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)

    def save(self, path: str | Path) -> None:
        """Write a file that stands alone: .html, .md, .tex or .txt. "-" prints it as text."""
        ending = "txt" if str(path) == "-" else Path(path).suffix.lower().lstrip(".")
        form = choose("ending", ending, ENDINGS)
        title = next((block.text for block in self.blocks if isinstance(block, Heading)), "cogame")
        save_text(path, page(self._render(form), form, title))
