"""Transformers that prepare features for a model."""

from pyclassic.preprocessing._expansion import PolynomialFeatures, RBFFeatures
from pyclassic.preprocessing._scaler import StandardScaler

__all__ = ["PolynomialFeatures", "RBFFeatures", "StandardScaler"]
