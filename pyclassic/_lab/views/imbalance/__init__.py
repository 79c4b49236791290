"""Classes of unequal size or unequal cost: the remedies side by side, and the threshold."""

from pyclassic._lab.scene import View
from pyclassic._lab.settings import Settings


def _classifies(settings: Settings) -> bool:
    return settings.data.task == "classification"


VIEWS = (
    View("remedies", "Imbalance", "imbalance.remedies:show", applies=_classifies, menu="Analyse"),
    View("threshold", "Threshold", "imbalance.threshold:show", applies=_classifies, menu="Analyse"),
)
