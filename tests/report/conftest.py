import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


@pytest.fixture(params=[360, 1280], ids=["narrow", "wide"])
def show(browser, request):
    """Open a page, check what every page must get right, and return its visible text."""

    def show(path):
        screen = {"width": request.param, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get(path.as_uri())
        ask = browser.execute_script
        assert ask("return document.documentElement.scrollWidth") <= request.param
        assert ask("return [...document.images].every(image => image.naturalWidth > 0)")
        assert ask("return document.querySelectorAll('script, link, [src^=http]').length") == 0
        return ask("return document.body.innerText")

    return show
