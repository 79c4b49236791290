"""Random forests."""

from pyclassic.ensemble._classes import RandomForestClassifier, RandomForestRegressor

__all__ = ["RandomForestClassifier", "RandomForestRegressor"]
