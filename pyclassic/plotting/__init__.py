"""Draws fitted models on matplotlib axes, for notebooks as well as the page."""

from pyclassic.plotting._regions import plot_decision_regions
from pyclassic.plotting._regression import plot_regression
from pyclassic.plotting._tree import plot_tree

__all__ = ["plot_decision_regions", "plot_regression", "plot_tree"]
