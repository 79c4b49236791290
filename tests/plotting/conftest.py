import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure((8, 6), dpi=80)).figure.add_subplot()
