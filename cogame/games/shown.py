"""Display hooks, and sentences that are put into words only when someone reads them."""

from fractions import Fraction
from typing import Any

from cogame.exact.numbers import decimal_text, number_text


class Shown:
    """A result that renders as text, Markdown, LaTeX and HTML from its one description."""

    def _render(self, form: str) -> str:
        from cogame.display import render

        return render(self, form)

    def __repr__(self) -> str:
        return self._render("text")

    def to_markdown(self) -> str:
        """Render as Markdown."""
        return self._render("markdown")

    def to_latex(self) -> str:
        """Render as a LaTeX fragment that needs no package."""
        return self._render("latex")

    def to_html(self) -> str:
        """Render as an HTML fragment."""
        return self._render("html")

    def _repr_html_(self) -> str:
        return self.to_html()


class Sentence:
    """A template and its values. Printing a worth early would hide it from the prover."""

    def __init__(self, template: str, /, *args: Any, **values: Any) -> None:
        self.template, self.args, self.values = template, args, values

    def __str__(self) -> str:
        values = {name: words(value) for name, value in self.values.items()}
        return self.template.format(*map(words, self.args), **values)


def words(value: Any) -> str:
    """A value as it reads in a sentence. A list becomes "a, b and c"."""
    if isinstance(value, list):
        *most, last = [words(item) for item in value] or ["none"]
        return f"{', '.join(most)} and {last}" if most else last
    if isinstance(value, tuple):
        return f"({', '.join(map(words, value))})"
    if not isinstance(value, Fraction):
        return str(value)
    if (
        value.denominator % 5 == 0 == 10**4 % value.denominator
        and 100 <= abs(value.numerator) < 1e15
    ):
        return decimal_text(value)  # as exact as 2161/50, and how it was typed: 43.22
    return number_text(value)


def counted(number: int, noun: str) -> str:
    """Such as "1 player" or "3 players"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
