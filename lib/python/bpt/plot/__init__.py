"""Matplotlib pictures of a universe.

Each function draws on `ax`, or on a new dark figure, and returns the axes.
"""

from .galaxies import galaxy, galaxy_history, mass_function, merger_tree
from .stars import hr_diagram, star_formation
from .style import STYLE
from .web import density, sky

__all__ = [
    "STYLE",
    "density",
    "galaxy",
    "galaxy_history",
    "hr_diagram",
    "mass_function",
    "merger_tree",
    "sky",
    "star_formation",
]
