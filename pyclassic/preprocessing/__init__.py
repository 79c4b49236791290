"""Transformers that prepare features for a model."""

from pyclassic.preprocessing._expansion import PolynomialFeatures, RBFFeatures
from pyclassic.preprocessing._one_hot import OneHotEncoder
from pyclassic.preprocessing._scaler import StandardScaler

__all__ = ["OneHotEncoder", "PolynomialFeatures", "RBFFeatures", "StandardScaler"]
