"""For classes of unequal size: resample the training rows, or move the threshold."""

from pyclassic.imbalance._random import RandomOverSampler, RandomUnderSampler
from pyclassic.imbalance._smote import SMOTE
from pyclassic.imbalance._threshold import ThresholdMovingClassifier

__all__ = ["SMOTE", "RandomOverSampler", "RandomUnderSampler", "ThresholdMovingClassifier"]
