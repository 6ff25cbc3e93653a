import contextlib
import gzip

import openpyxl
import pytest

from entailkit.errors import InputError
from entailkit.logic import Fact, Relation, read_facts
from entailkit.logic.knowledge.facts import is_rule

REVERSE, EXCLUSION = Relation.REVERSE, Relation.EXCLUSION
FACTS = [Fact("metformin", "drug"), Fact("beta blocker", "heart drug")]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "facts").write_text(text, encoding="utf-8")
        return read_facts(tmp_path / "facts")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "metformin ⊨ drug\nbeta blocker ⊨ heart drug",
        "# mine\n\nMetformin|=drug  # why\r\nbeta_blocker -> heart drug\r\n",
        "\ufeffMetformin is a drug.\nA beta-blocker is a kind of heart drug.",
        'metformin,drug\n"beta blocker", heart drug\n,\n',
        "metformin\tentails\tdrug\nbeta blocker\theart drug\tis a",
        "My facts\nHypernym;Hyponym;Note\ndrug;metformin;x\nheart drug;beta blocker;",
        "first|second\nmetformin|drug\nbeta blocker|heart drug",
        "1. metformin -> drug\n2) beta blocker -> heart drug",
        "- metformin is a drug\n  • beta blocker -> heart drug",
        "1 metformin -> drug\n2 beta blocker -> heart drug",
        "a. metformin -> drug\nb. beta blocker -> heart drug",
        "1.\tmetformin -> drug\n(ii)\tbeta blocker -> heart drug",
        "1,metformin,drug\n2,beta blocker,heart drug",
        "sep=;\nmetformin;drug\nbeta blocker;heart drug",
        "Medicine,Class\nmetformin,drug\nbeta blocker,heart drug",
        "Drug class\tName\ndrug\tmetformin\nheart drug\tbeta blocker",
        "Facts, May\nterm,class,note\nmetformin,drug,these are old\nbeta blocker,heart drug,",
        "| term | class |\n|---|:--|\n| metformin | drug |\n| beta blocker | heart drug |",
        '"metformin -> drug",,\nEvery beta blocker is a heart drug,,',
    ],
)
def test_ways_to_write_facts(tmp_path, text):
    (tmp_path / "facts").write_bytes(text.encode())
    (tmp_path / "facts.gz").write_bytes(gzip.compress(text.encode()))
    assert read_facts(tmp_path / "facts") == read_facts(tmp_path / "facts.gz") == FACTS


@pytest.mark.parametrize("top", [[], [["Drugs"], ["term", "category"]]])
def test_a_workbook(tmp_path, top):
    book = openpyxl.Workbook()
    for row in [*top, *(fact[:2] for fact in FACTS)]:
        book.active.append(row)
    book.save(tmp_path / "facts.xlsx")
    assert read_facts(tmp_path / "facts.xlsx") == FACTS


def test_other_relations(tmp_path):
    path = tmp_path / "facts"
    path.write_text("tea excludes coffee\nale = beer\n1,3-butadiene -> gas\nfish <- cod")
    assert read_facts(path) == [
        Fact("tea", "coffee", EXCLUSION),
        Fact("ale", "beer", Relation.EQUIVALENT),
        Fact("1,3 butadiene", "gas"),
        Fact("fish", "cod", REVERSE),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cod -> fish\nmetformin drug", "line 2: 'metformin drug'"),
        ("cod -> fish -> animal", "line 1"),
        ("cod,fish,perhaps", "line 1"),
        ("cod ->", "line 1"),
        ("Brand,Generic\nadvil,ibuprofen", "line 1: 'Brand, Generic' may be a header"),
        ("drug,class\nmetformin,biguanide", "line 1: 'drug, class' may be a header"),
        ("Drug,Drug class\nAdvil,NSAID", "may be a header"),
        ("brand,generic\nadvil,ibuprofen", "line 1: 'brand, generic' may be a header"),
        ("Job Title,Department\nWelder,Production", "may be a header"),
        ("animal,habitat\ncod,sea\ncamel,desert", "may be a header"),
        ("Paris, France -> city", "may be one term or two"),
        ("pet -> dog, cat or fish", "leaves open which holds"),
        ("drugs: metformin, aspirin", "line 1"),
        ("cod, hake, ling", "line 1"),
        ("cod -> fish\tchecked", "line 1"),
        ("some dogs are pets", "does not hold of all"),
        ("cod -> fish\nX bought Y -> Z owns Y", "line 2: 'Z owns Y' has the variable Z"),
        ("X snores -> Y sleeps", "the variable Y"),
        ("X bought Y = X paid", "the variable Y"),
        ("dog -> X barks", "the variable X"),
        ("X bought Y -> ownership", "'ownership' is not a clause"),
        ("A bought B -> A owns B", "variables are X, Y and Z"),
        ("# nothing", "no facts"),
        ("narrower,broader\ncod,fish\n,fish", "line 3: the narrower term is missing"),
        ("narrower,broader,note\ncod,,see below", "line 2: the broader term is missing"),
        ('narrower,broader\n"cod\nhake",fish', "line 2: a quoted cell does not end"),
        ("Drug,Class,Notes\nmetformin,biguanide,oral", "line 1: .* has 3 cells.*'narrower'"),
    ],
)
def test_bad_lines_are_named(tmp_path, text, message):
    (tmp_path / "facts").write_text(text)
    with pytest.raises(InputError, match=message):
        read_facts(tmp_path / "facts")


def test_every_sheet_is_read_and_counted(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(FACTS[0][:2])
    book.create_sheet("Read me").append(["Exported in May"])
    second = book.create_sheet("heart")
    for row in [("broader", "narrower"), ("heart drug", "beta blocker")]:
        second.append(row)
    book.save(tmp_path / "facts.xlsx")
    with caplog.at_level("INFO", "entailkit"):
        assert read_facts(tmp_path / "facts.xlsx") == FACTS
    assert "Loaded 2 facts" in caplog.text and "'Read me': passed over" in caplog.text
    second.append(["statin"])
    book.save(tmp_path / "facts.xlsx")
    with pytest.raises(InputError, match="sheet 'heart', line 3"):
        read_facts(tmp_path / "facts.xlsx")


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("cod, hake and ling are fish", "cod>fish hake>fish ling>fish"),
        ("Cod, hake, and ling -> fish", "cod>fish hake>fish ling>fish"),
        ("cod and hake are fish", "cod>fish hake>fish"),
        ("cod,\xa0hake\xa0and\xa0ling\xa0are\xa0fish", "cod>fish hake>fish ling>fish"),
        ("narrower,broader\nsea\tbass,fish", "sea_bass>fish"),
        ('12" record -> record', '12"_record>record'),
        ('"cod, hake, ling",fish', "cod>fish hake>fish ling>fish"),
        ("fish include cod, hake and ling", "fish>cod fish>hake fish>ling"),
        ("cod is a fish and a food", "cod>fish cod>food"),
        ("rock and roll -> music", "rock_and_roll>music"),
        ("E. coli -> germ\n5 star hotel -> hotel", "e._coli>germ 5_star_hotel>hotel"),
        ("mother,parent\nteam,group", "mother>parent team>group"),
    ],
)
def test_lists_and_what_only_looks_like_them(read, text, pairs):
    expected = [tuple(pair.replace("_", " ").split(">")) for pair in pairs.split()]
    assert [fact[:2] for fact in read(text)] == expected


def test_a_first_row_that_nothing_shows_to_be_a_fact_gets_a_notice(read, caplog):
    assert len(read("team,group\ncod,fish")) == len(read("zorb,blick\nblick,wug")) == 2
    assert not caplog.text
    assert read("zorb,blick\ncod,fish")[0] == Fact("zorb", "blick")
    assert "line 1: 'zorb, blick' is read as a fact. If it is a header" in caplog.text


def test_no_is_exclusion(read):
    assert read("No cod is a whale") == [Fact("cod", "whale", EXCLUSION)]


@pytest.mark.parametrize(
    "text",
    [
        "X bought Y -> X owns Y",
        "1. x bought y => x owns y.",
        "X owns Y <- X bought Y",
        "X bought Y,X owns Y",
        "X bought Y implies X owns Y",
        "If X bought Y, then X owns Y.",
    ],
)
def test_ways_to_write_a_rule(read, text):
    assert read(text) == [Fact("X bought Y", "X owns Y")]


@pytest.mark.parametrize(
    "text",
    [
        "X is the capital of Y -> X is a city in Y",
        "X snores -> X sleeps",
        "X buy Y -> X own Y",
        "Acme hired X -> X works for Acme",
        "X sold Y to Z -> Z owns Y",
        "X's wife is Y -> X is married",
        "X won the race -> the race ended",
        "X had an X ray -> X was examined",
    ],
)
def test_a_rule_keeps_its_words(read, text):
    (rule,) = read(text)
    assert is_rule(rule) and " -> ".join(rule[:2]) == text


@pytest.mark.parametrize(
    "text",
    [
        "vitamin X -> nutrient",
        "vitamin X tablets -> vitamin X supplements",
        "X rays -> radiation",
        "radiograph -> X ray",
        "X ray machine -> X ray device",
        "X chromosome != Y chromosome",
        "X linked disease -> genetic disease",
        "Generation Z -> generation",
        "Z axis -> axis",
    ],
)
def test_a_letter_in_a_name_is_no_variable(read, text):
    (fact,) = read(text)
    first, _, second = text.replace("!=", "->").partition(" -> ")
    assert fact[:2] == (first.lower(), second.lower())
    assert not is_rule(fact) and not is_rule(Fact(first, second))


@pytest.mark.parametrize("symbol", [*' \t,;|"-=>#.(1aX', "X ", "1.", "if ", "A a ", " then"])
def test_a_long_run_gives_facts_or_an_input_error(read, symbol):
    run = symbol * (30_000 // len(symbol))
    for text in (run, f"{run}cod -> fish", f"cod{run},fish\nhake,fish"):
        with contextlib.suppress(InputError):
            assert all(fact.first and fact.second for fact in read(text))
