import pytest
from selenium.webdriver import ActionChains, Keys

from entailkit.documents import Claim, Passage, Skipped, Verification
from entailkit.documents.formats import source_from_text
from entailkit.logic import Step
from entailkit.report import write_verification_page
from entailkit.report.claims import print_verification

TRAP = "</script><img src=x onerror=\"document.title='run'\"> <!--"
ANSWER = f"Hello! 👩‍👩‍👧 Fees are $9 🎉.\r\nPets {TRAP} are welcome. It is\x1b[2J open."
TEXT = f"😀😀 {TRAP}\r\n" + "Nothing here.\r\n" * 200 + "Fees are $6 🎉.\r\nPets are welcome."


@pytest.fixture(scope="module")
def result():
    def span(whole, text):
        return whole.index(text), whole.index(text) + len(text)

    def claim(text, label, quoted=None, role=None, steps=()):
        odds = dict.fromkeys(("entailment", "contradiction", "neutral"), 0.1) | {label: 0.8}
        passages = ()
        if quoted:
            start, end = span(TEXT, quoted)
            place = source.line_of(start), None
            passages = (Passage(source.name, start, end, quoted, *place, role, quoted),)
        basis = "proof" if steps else "statistics"
        return Claim(text, *span(ANSWER, text), text, odds, basis, passages, steps=steps)

    source = source_from_text(TEXT, "<b>rules.txt")
    step = Step("$6", "$9", "excludes", "quantities", working="6 is not 9")
    claims = (
        claim("Fees are $9 🎉.", "contradiction", "Fees are $6 🎉.", "contradicts", (step,)),
        claim(f"Pets {TRAP} are welcome.", "entailment", "Pets are welcome.", "supports"),
        claim("It is\x1b[2J open.", "neutral"),
    )
    sources = source_from_text("Unused.", "other.txt"), source
    return Verification(ANSWER, claims, (Skipped("Hello!", 0, 6, "a greeting"),), sources)


def test_the_terminal_shows_each_claim_with_its_place_and_proof(result, capsys):
    print_verification(result)
    shown = " ".join(capsys.readouterr().out.split())
    assert (
        'contradicted Fees are $9 🎉. (proved) against <b>rules.txt:202 "Fees are $6 🎉." '
        "proof $6 -> $9 (6 is not 9)"
    ) in shown
    assert "unsupported It is\\x1b[2J open. (0.80) skipped Hello! (a greeting)" in shown
    assert shown.endswith("3 claims: 1 supported, 1 contradicted, 1 unsupported.")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_page_marks_claims_and_shows_the_chosen_one(
    result, browser, screen, tmp_path, width, scheme
):
    def each(selector, expression="e.textContent"):
        query = f"return [...document.querySelectorAll('{selector}')].map(e => {expression})"
        return browser.execute_script(query)

    write_verification_page(tmp_path / "page.html", result)
    screen(width, scheme)
    browser.get_log("browser")
    browser.get((tmp_path / "page.html").as_uri())
    assert each(".claim") == [claim.text for claim in result.claims]
    assert len(set(each(".claim", "getComputedStyle(e, '::before').content"))) == 3
    assert len(set(each(".claim", "getComputedStyle(e).textDecorationStyle"))) == 3
    assert each("mark") == ["Fees are $6 🎉."] and TEXT in each(".source")
    in_view = "e.offsetTop - e.parentElement.scrollTop < e.parentElement.clientHeight"
    assert each("mark", in_view) == [True]
    assert "<b>rules.txt, line 202" in each(".detail")[0] and "6 is not 9" in each(".steps")[0]

    ActionChains(browser).send_keys(Keys.TAB, Keys.ARROW_DOWN).perform()
    assert each("mark") == ["Pets are welcome."]
    assert each("[aria-pressed=true]") == [result.claims[1].text]
    browser.find_element("css selector", ".claim.unsupported").click()
    assert each("mark") == [] and "No passage" in each(".detail")[0]

    assert each("img, b, [src], [href]") == [] and browser.get_log("browser") == []
    assert each("html", "e.scrollWidth")[0] <= width
    white = each("body", "getComputedStyle(e).backgroundColor") == ["rgb(255, 255, 255)"]
    assert white == (scheme == "light")
