import pytest


@pytest.fixture(params=[360, 1280], ids=["narrow", "wide"])
def show(browser, screen, request):
    """Open a page, check what every page must get right, and return its visible text."""

    def show(path):
        screen(request.param)
        browser.get(path.as_uri())
        ask = browser.execute_script
        assert ask("return document.documentElement.scrollWidth") <= request.param
        assert ask("return [...document.images].every(image => image.naturalWidth > 0)")
        assert ask("return document.querySelectorAll('script, link, [src^=http]').length") == 0
        return ask("return document.body.innerText")

    return show
