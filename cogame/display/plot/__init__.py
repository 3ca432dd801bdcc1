"""Pictures. Each function draws on the Matplotlib axes `ax`, or on new ones, and returns them."""

from cogame.display.plot.explanations import bar, beeswarm, force, waterfall

__all__ = ["bar", "beeswarm", "force", "waterfall"]
