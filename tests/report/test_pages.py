MARKUP = "<script>alert(1)</script> <b>bold</b> [red]x[/red]"


def test_a_verdict_page_draws_both_trees_and_their_links(cli, show, browser, tmp_path):
    premise = "No animal is sleeping in the old garden behind the house"
    cli("check", premise, premise.replace("animal", "dog"), "--html", tmp_path / "page.html")
    text = show(tmp_path / "page.html")
    assert "entailment" in text and "WordNet" in text
    words = [element.text for element in browser.find_elements("css selector", "svg text")]
    assert {"animal↓", "dog↓"} <= set(words) and words.count("S") == 2
    assert len(browser.find_elements("css selector", "svg path.link")) == 5


def test_an_evaluation_page_keeps_markup_as_text(
    cli, show, browser, pair_file, toy_pairs, tmp_path
):
    rows = [(*pair, "plain") for pair in toy_pairs[:20]]
    rows.append((f"A dog sees {MARKUP}", f"A dog sees {MARKUP}", "contradiction", MARKUP))
    data = pair_file(rows, header=("premise", "hypothesis", "label", "Topic"))
    terminal = cli("evaluate", data, "--by", "topic", "--html", tmp_path / "page.html")
    text = show(tmp_path / "page.html")
    assert MARKUP in terminal and text.count(MARKUP) >= 3
    assert "Confusion matrix" in text and "Accuracy by Topic" in text
    assert not browser.find_elements("tag name", "b")
    assert len(browser.find_elements("tag name", "img")) == 1
