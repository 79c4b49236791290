"""Handling the points by mouse, touch and keyboard."""


def added(app):
    return [entry.split(",") for entry in app.link.get("add", "").split(";") if entry]


def test_add_brush_move_erase_and_undo_by_mouse(app):
    states = [app.open("data=moons&n=20&model=svc").picture]
    app.press("Add").page.select_option("#paint", "1")
    states.append(app.click(0.2, 0.8).picture)
    assert [point[2] for point in added(app)] == ["1"]
    start = added(app)[0]

    states.append(app.press("Move").drag((0.2, 0.8), (0.3, 0.1)).picture)
    assert len(added(app)) == 1 and float(added(app)[0][1]) > float(start[1]) + 1

    states.append(app.press("Brush").drag((0.6, 0.8), (0.9, 0.8)).picture)
    assert len(added(app)) > 10

    app.press("Erase").click(0.3, 0.1)
    assert all(float(point[1]) < 0.5 for point in added(app))

    assert len({*states, app.picture}) == 5
    for picture in reversed(states):
        assert app.press("Undo").picture == picture
    assert added(app) == []


def test_drawn_points_travel_in_the_link_and_can_be_reset(app):
    plain = app.open("data=line&model=linear").picture
    drawn = app.press("Add").click(0.9, 0.8).picture
    link = app.page.evaluate("location.hash.slice(1)")
    assert app.open("data=iris").open(link).picture == drawn != plain
    assert app.press("Reset points").picture == plain


def test_hovering_and_tapping_give_the_prediction(app):
    app.open("data=iris&model=logistic").page.mouse.move(*app.spot(0.2, 0.8))
    app.page.wait_for_selector("#tip:has-text('setosa'):has-text('Probability')")
    app.page.touchscreen.tap(*app.spot(0.9, 0.15))
    app.page.wait_for_selector("#tip:has-text('virginica')")
    assert "virginica" in app.settle().text("#notes") and "at" in app.link


def test_a_finger_draws_without_scrolling_the_page(app):
    app.open("data=blank").press("Brush")
    touch = app.page.context.new_cdp_session(app.page)
    path = [dict(zip("xy", app.spot(0.3, y / 10), strict=True)) for y in range(8, 1, -1)]
    for kind, points in (
        ("touchStart", path[:1]),
        *(("touchMove", [p]) for p in path),
        ("touchEnd", []),
    ):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    heights = [float(point[1]) for point in added(app.settle())]
    assert max(heights) - min(heights) > 1


def test_the_keyboard_adds_moves_erases_and_undoes(app):
    def keys(tool, *names):
        app.page.focus(f"[data-tool={tool}]")
        app.page.keyboard.press("Enter")
        app.page.focus("#plot")
        for name in names:
            app.page.keyboard.press(name)
        return added(app.settle())

    app.open("data=blank")
    (first,) = keys("add", "Enter")
    (moved,) = keys("move", "Enter", "Shift+ArrowLeft", "Shift+ArrowLeft", "Enter")
    assert float(moved[0]) < float(first[0]) - 0.1
    assert keys("erase", "Enter") == []
    assert keys("inspect", "Control+z") == [moved]
