"""Photographs the page at desktop and phone width.

python -m tools.screenshots FOLDER 'data=iris&model=tree' 'model=svc&view=margin' ...
"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import harness

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("links", nargs="+")
    parser.add_argument("--table", type=Path, help="a file to open first")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--density", type=float, default=1)
    options = parser.parse_args()
    with harness.static_site(ROOT) as url, sync_playwright() as playwright:
        context = harness.new_context(
            harness.launch(playwright),
            color_scheme="dark" if options.dark else "light",
            device_scale_factor=options.density,
        )
        app = harness.App(context.new_page(), url).load()
        if options.table:
            app.page.set_input_files("#file", options.table)
            app.page.wait_for_url("**data=table**")
        for name, size in (("desktop", harness.DESKTOP), ("phone", harness.PHONE)):
            app.page.set_viewport_size(size)
            for number, link in enumerate(options.links):
                app.open(link).page.wait_for_timeout(200)
                file = options.folder / f"{number}-{name}.png"
                app.settle().page.screenshot(path=file, full_page=True)
                print(file, app.state, app.text("#message"))
        print(*app.errors, sep="\n")


if __name__ == "__main__":
    main()
