"""Takes the README's pictures from the demo: `.venv/bin/python docs/pictures/make.py`.

It needs Chromium, and the packages that `python run.py test` installs.
"""

import re
import secrets
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, sync_playwright

HERE = Path(__file__).resolve().parent
DEMO = [sys.executable, str(HERE.parents[1] / "manage.py"), "demo", "--host", "127.0.0.1"]


def visit(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, locale="en-GB")
    page.goto(url)
    return page


def tap(page: Page, *places: tuple[int, int]) -> None:
    """Places are in mm from the centre of the board, which is 770 across."""
    box = page.locator(".stage .board").bounding_box()
    assert box
    scale = min(box["width"], box["height"]) / 770
    for x, y in places:
        page.mouse.click(
            box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + y * scale
        )


def referee(page: Page) -> None:
    page.wait_for_selector("body.scripted")
    rounds = [
        ([(0, 0), (50, 30), (150, -40)], [(-160, 20)]),
        ([(240, 60)], [(0, 0), (-50, 40)]),
        ([(0, 0), (52, 34), (-140, 75)], [(-48, -30), (78, -70)]),
    ]
    for number, sides in enumerate(rounds, 1):
        page.get_by_text(f"Save round {number}").wait_for()
        for side, places in zip("ab", sides, strict=True):
            page.click(f"[data-act=side][data-side={side}]")
            tap(page, *places)
        if number < len(rounds):
            page.click(".save")
            page.wait_for_selector(f"[data-act=correct][href$='={number}']")
    # A browser with no screen cannot keep it on, and the page says so after the first tap.
    if (note := page.locator("#awake-note button")).is_visible():
        note.click()
    page.screenshot(path=HERE / "referee.png")


def desk(page: Page) -> None:
    page.fill("[name=username]", "organizer")
    password = secrets.token_hex()
    for field in page.locator("[type=password]").all():
        field.fill(password)
    page.locator("main form button").first.click()
    page.goto(urljoin(page.url, "/t/demo/desk/"))
    page.screenshot(path=HERE / "desk.png")


def main() -> None:
    with subprocess.Popen([*DEMO, "--port", "0"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            links: dict[str, str] = {}
            while "Organizer" not in links and (line := demo.stdout.readline()):
                links.update(re.findall(r"^  (\w+) +(http\S+)", line))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                    or shutil.which("chromium-headless-shell")
                )
                referee(visit(browser, links["Referee"], 1024, 720))
                visit(browser, links["Spectator"], 390, 780).screenshot(path=HERE / "phone.png")
                projector = visit(browser, links["Projector"], 1280, 720)
                projector.wait_for_timeout(1000)
                projector.screenshot(path=HERE / "projector.png")
                desk(visit(browser, links["Organizer"], 1280, 720))
        finally:
            demo.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
