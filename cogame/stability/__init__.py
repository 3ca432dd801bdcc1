"""The core, the least core, the nucleolus and the kernel. Importing it registers its rules."""

from cogame.stability import nucleolus

__all__ = ["nucleolus"]
