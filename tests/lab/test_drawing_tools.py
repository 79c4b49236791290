"""Adding, brushing, moving and erasing points."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from tests.lab.driving import Page


def stroke(page, tool, *places, **details):
    kinds = ["down", *["move"] * (len(places) - 1), "up"]
    steps = zip(kinds, [*places, places[-1]], strict=True)
    return page.point(*(page.event(kind, *place, tool=tool, **details) for kind, place in steps))


def test_an_added_point_is_trained_on_and_travels_in_the_link():
    page = Page("model=tree&max_depth=none")
    test_rows = page.scene.sample.data.X[page.scene.sample.test]
    assert page.scene.experiment.pipeline.predict([[2.2, -0.9]]) == [1]
    stroke(page, "add", (2.2, -0.9), **{"class": 0})
    again = Page(page.reply.link).scene
    assert again.experiment.pipeline.predict([[2.2, -0.9]]) == [0]
    assert_array_equal(again.sample.data.X[again.sample.test], test_rows)


def test_the_brush_sprays_along_the_stroke():
    page = stroke(Page(), "brush", (-1, -0.7), (0, -0.7), **{"class": 1})
    added = np.array([point.cells for point in page.scene.settings["add"]])
    assert len(added) > 15 and (added[:, 2] == 1).all()
    assert np.ptp(added[:, 0]) > 0.8 and abs(added[:, 1] + 0.7).max() < 0.3


def test_a_dragged_test_row_keeps_its_class_and_stays_a_test_row():
    page = Page("n=20")
    before = page.scene.sample
    row = before.test[0]
    page.point(page.event("down", *before.data.X[row], tool="move"))
    for place in ((0, 0), (0.5, 0.25)):  # each in a frame of its own, as in a slow drag
        page.point(page.event("move", *place, tool="move"))
    after = page.scene.sample
    assert (len(after.train), len(after.test), after.test[-1]) == (15, 5, 19)
    assert_allclose(after.data.X[-1], [0.5, 0.25], atol=2e-3)
    assert (after.data.y[-1], page.link["erase"]) == (before.data.y[row], str(row))


def test_the_eraser_takes_original_and_added_points():
    page = Page("n=20&add=0.5,0.9,1")
    stroke(page, "erase", tuple(page.scene.sample.data.X[3]), (0.5, 0.9))
    assert "add" not in page.link and "3" in page.link["erase"].split(",")
    assert 3 not in page.scene.sample.data.rows


def test_a_regression_point_takes_its_target_from_the_height():
    page = stroke(Page("model=linear"), "add", (1.0, 5.0))
    assert_allclose(page.scene.settings["add"][0].cells, (1, 5), atol=0.01)


def test_a_blank_sheet_shows_the_points_until_there_are_two_classes():
    page = stroke(Page("data=blank"), "add", (-0.5, 0), **{"class": 0})
    assert "second class" in page.messages[0] and not page.reply.failed
    assert len(page.marks("train-0")) == 1
    stroke(page, "add", (0.5, 0), **{"class": 1})
    assert page.scene.experiment.predictions.tolist() == [0, 1]


def test_a_click_chooses_a_point():
    assert_allclose(Page().click(0.5, 0.25).scene.chosen, [0.5, 0.25], atol=2e-3)
