"""WebKit and Firefox, through Selenium. geckodriver is fetched from conda-forge."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from cardclub.hosting.downloads import download

GECKODRIVER = "0.37.1"


def installed(*names, package):
    if program := next(filter(None, map(shutil.which, names)), None):
        return program
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{names[0]} is not on PATH: install {package}.")


@contextmanager
def firefox(log):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox", package="firefox-esr")
    options.add_argument("-headless")
    programs = download(
        f"geckodriver-{GECKODRIVER}",
        f"geckodriver =={GECKODRIVER}",
        title="geckodriver",
        otherwise="leave out `make browser`",
    )
    service = webdriver.FirefoxService(str(programs / "geckodriver"), log_output=str(log))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(log):
    program = installed("WebKitWebDriver", package="webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_screen() as display:
        # With no graphics card, compositing would be done slowly in software.
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, log_output=str(log), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Xvfb prints the number of a free display once it is ready."""
    command = [installed("Xvfb", package="xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
