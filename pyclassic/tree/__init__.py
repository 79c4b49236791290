"""Decision trees, grown by CART."""

from pyclassic.tree._classes import DecisionTreeClassifier, DecisionTreeRegressor
from pyclassic.tree._export import export_graphviz, export_text

__all__ = ["DecisionTreeClassifier", "DecisionTreeRegressor", "export_graphviz", "export_text"]
