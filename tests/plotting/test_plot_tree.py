import itertools
import subprocess
import sys

import numpy as np
import pytest
import sklearn.exceptions
import sklearn.tree
from matplotlib.transforms import Bbox

import pyclassic.tree
from pyclassic.datasets import load_digits, load_iris, make_moons
from pyclassic.ensemble import RandomForestClassifier
from pyclassic.exceptions import NotFittedError
from pyclassic.plotting import plot_tree
from pyclassic.tree import DecisionTreeClassifier, DecisionTreeRegressor

X, Y = load_iris(return_X_y=True)


def captions(texts):
    return [text.get_text() for text in texts if text.get_text().strip() not in ("True", "False")]


def card_boxes(ax):
    [cards] = [shapes for shapes in ax.collections if shapes.get_gid() == "nodes"]
    return [Bbox([p.vertices.min(0), p.vertices.max(0)]) for p in cards.get_paths()]


@pytest.mark.parametrize("kind", ["DecisionTreeClassifier", "DecisionTreeRegressor"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"feature_names": list("abcd"), "class_names": list("xyz"), "filled": True},
        {"max_depth": 1, "filled": True, "rounded": True, "fontsize": 7},
        {"label": "root", "node_ids": True, "class_names": True},
        {"label": "none", "impurity": False, "proportion": True, "precision": 2},
    ],
)
def test_captions_are_scikit_learns(ax, kind, options):
    tree = getattr(sklearn.tree, kind)(max_depth=3, random_state=0).fit(X, Y)
    if kind.endswith("Regressor"):
        options = {**options, "class_names": None}
    theirs = [text.strip() for text in captions(sklearn.tree.plot_tree(tree, ax=ax, **options))]
    assert captions(plot_tree(tree, ax=ax, **options)) == theirs


def test_the_books_tree(ax):
    tree = DecisionTreeClassifier(max_depth=2).fit(X[:, 2:], Y)
    texts = pyclassic.tree.plot_tree(tree, ax=ax, feature_names=["length", "width"])
    assert texts[0].get_text().startswith("length <= 2.45\ngini = 0.667\nsamples = 150")
    assert texts[3].get_text() == "gini = 0.168\nsamples = 54\nvalue = [0, 49, 5]"


@pytest.mark.parametrize(
    "tree",
    [
        DecisionTreeClassifier(max_depth=2).fit(X, Y),
        DecisionTreeClassifier(max_leaf_nodes=14).fit(*make_moons(300, noise=0.4, random_state=0)),
        DecisionTreeClassifier(max_depth=2).fit(*load_digits(return_X_y=True)),
        DecisionTreeClassifier(max_depth=2).fit(X, np.c_[Y, Y > 0]),
        DecisionTreeRegressor(max_depth=2).fit(X[:, :2], X[:, 2:]),
        DecisionTreeClassifier().fit(X, 0 * Y),
    ],
)
def test_cards_hold_their_text_and_never_overlap(ax, tree):
    texts, boxes = plot_tree(tree, ax=ax, filled=True), card_boxes(ax)
    assert len(texts) == len(boxes) == tree.tree_.node_count
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    for text, box in zip(texts, boxes, strict=True):
        card = Bbox(np.sort(ax.transData.transform(box.get_points()), axis=0))
        assert card.count_contains(text.get_window_extent().corners()) == 4
        assert ax.bbox.count_contains(card.corners()) == 4


def test_a_tree_deeper_than_pythons_stack(ax):
    x = np.arange(sys.getrecursionlimit() + 50)
    tree = DecisionTreeClassifier().fit(x[:, None], x % 2)
    assert tree.get_depth() > sys.getrecursionlimit()
    assert len(plot_tree(tree, ax=ax)) == tree.tree_.node_count


def test_names_stay_text(ax):
    tree = DecisionTreeClassifier(max_depth=1).fit(X[:, 2:3], Y)
    texts = plot_tree(tree, ax=ax, feature_names=[r"$\nosuch$"], class_names=["$x$", "b", "c"])
    ax.figure.canvas.draw()  # as a formula, the name would raise
    assert texts[0].get_text().startswith(r"$\nosuch$ <=")
    assert texts[1].get_text().endswith("class = $x$")


def test_refusals(ax):
    tree = DecisionTreeClassifier(max_depth=1).fit(X, Y)
    for options in (
        {"label": "some"},
        {"max_depth": -1},
        {"feature_names": ["a"]},
        {"fontsize": 0},
    ):
        with pytest.raises(ValueError, match=next(iter(options))):
            plot_tree(tree, ax=ax, **options)
    with pytest.raises(ValueError, match=r"forest\[0\]"):
        plot_tree(RandomForestClassifier(2).fit(X, Y), ax=ax)
    with pytest.raises(NotFittedError):
        plot_tree(DecisionTreeClassifier(), ax=ax)
    with pytest.raises(sklearn.exceptions.NotFittedError):
        plot_tree(sklearn.tree.DecisionTreeClassifier(), ax=ax)


def test_importing_it_from_tree_loads_no_matplotlib():
    code = "import sys; from pyclassic.tree import plot_tree; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
