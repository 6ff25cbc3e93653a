import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

DOG, NOT_DOG = "The dog is sleeping.", "The dog is not sleeping."
TRAP = "😀 </script><img src=x> $& here."


class Page:
    def __init__(self, browser):
        self.browser = browser

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def each(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.browser.execute_script(f"return {shown}.map(e => e.textContent)", selector)

    def wait_for(self, selector, text=""):
        wait = WebDriverWait(self.browser, 30, 0.05)
        wait.until(lambda _: any(text in found for found in self.each(selector)), selector)

    def press(self, text):
        self.browser.find_element("xpath", f"//section[not(@hidden)]//button[.='{text}']").click()

    def paste(self, selector, text):
        self.browser.execute_script("arguments[0].value = arguments[1]", self[selector], text)

    def drop(self, selector, name, text):
        self.browser.execute_script(
            """const [box, name, text] = arguments, dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            box.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));""",
            *(self[selector], name, text),
        )


@pytest.fixture
def page(browser, screen, call):
    screen(360, "dark")
    browser.get_log("browser")
    browser.get(call.url)
    yield Page(browser)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    # The browser also logs each refusal of the service, and some tests ask for those.
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_each_view_has_an_example(page):
    page.press("Try an example")
    page.wait_for("[role=status]", "Done.")
    assert len(page.each(".claim")) == 3 and page.each(".claim.supported")
    page["a[href='#compare']"].click()
    page.wait_for("#premise")
    page.press("Try an example")
    page.wait_for(".summary", "It follows")
    assert page.each("mark") == ["animal", "dog"] and "proved" in page.each(".summary")[0]


def test_claims_are_marked_as_they_come_and_the_report_is_downloaded(page, turnstile, tmp_path):
    (tmp_path / "notes.txt").write_bytes(f"{TRAP}\r\n\r\n{DOG}".encode())
    page["#source-files"].send_keys(str(tmp_path / "notes.txt"))
    page.drop("#sources", "<b>menu.csv", "Dish,Price\nSoup,5\n")
    page.paste("#answer", f"🎉🎉\n\n{DOG} {NOT_DOG}")
    page["#answer"].send_keys(Keys.CONTROL, Keys.ENTER)
    turnstile.release()
    page.wait_for("[role=status]", "Checked 1 of 2 claims")
    assert (page.each(".claim.supported"), page.each(".claim.pending")) == ([DOG], [NOT_DOG])
    turnstile.release()
    page.wait_for("a[download]")
    assert DOG in page.each("mark") and "notes.txt, line 3" in page.each(".detail")[0]
    assert page.each("main img, main b") == [] and "<b>menu.csv" in page.each("summary")

    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    page["a[download]"].click()
    WebDriverWait(page.browser, 30, 0.05).until(lambda _: (tmp_path / "report.html").exists())
    page.browser.get((tmp_path / "report.html").as_uri())
    assert page.each(".claim.contradicted") == [NOT_DOG] and TRAP in page.each(".source")[0]


def test_cancelling_stops_the_work_and_keeps_the_text(page, call, turnstile):
    page.paste("#answer", DOG)
    page.paste("#sources", DOG)
    page.press("Check")
    page.wait_for(".claim.pending")
    assert page.each("progress")
    page.press("Cancel")
    page.wait_for("[role=status]", "Cancelled.")
    call.wait_until_holding(documents=0)
    assert page["#answer"].get_property("value") == DOG and not page.each("progress")


def test_an_error_is_in_plain_words_and_keeps_the_text(page):
    page.paste("#answer", DOG)
    page.press("Check")
    page.wait_for(".error", "Give a source")
    page.drop("#sources", "cut.pdf", "%PDF-1.4")
    page.press("Check")
    page.wait_for(".error", "cut.pdf: the PDF is damaged")
    assert page["#answer"].get_property("value") == DOG
    assert page["[aria-invalid=true]"] == page["#sources"] == page.browser.switch_to.active_element


def test_two_sentences_are_compared_by_keyboard_with_a_token(page, locked):
    def keys(*pressed):
        ActionChains(page.browser).send_keys(*pressed).perform()

    page.browser.get(locked.url)
    views = page.each("nav a")
    place = views.index("Compare two sentences") + 1
    keys(*[Keys.TAB] * place, Keys.ENTER, *[Keys.TAB] * (len(views) - place))
    page.wait_for("#premise")
    keys(Keys.TAB, "A man strums a guitar", Keys.TAB, "A man plays a guitar", Keys.TAB, Keys.ENTER)
    page.wait_for(".error", "access token")
    keys("open-sesame", Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
    page.wait_for(".summary", "likely, not proved")
    assert page.each("h3 + ul li")


def test_conflicts_are_found_and_marked(page):
    page["a[href='#conflicts']"].click()
    page.wait_for("#documents")
    page.press("Try an example")
    page.wait_for(".headline", "Download the report")
    assert page.each("mark")[:2] == ["at least 12", "at most 10"]
    assert not page.each(".pair.redundant")
    page[".folded summary"].click()
    page.wait_for(".pair.redundant", "six months")


def test_versions_are_compared_from_a_text_and_a_file(page):
    page["a[href='#diff']"].click()
    page.wait_for("#old")
    page.paste("#old", f"{TRAP}\n\n😀 Guests may smoke.")
    page.press("Compare")
    page.wait_for("[role=alert]", "Give the new version.")
    page.drop("#new", "v2.txt", f"{TRAP}\n\n😀 Guests must not smoke.")
    page.press("Compare")
    page.wait_for(".headline", "1 conflicting")
    assert page.each("mark") == ["may", "must not"]
