"""The public data: where each set lies in the data folder, and where its authors publish it."""

from __future__ import annotations

from typing import NamedTuple


class Source(NamedTuple):
    path: str
    name: str
    home: str


_SICK = "https://alt.qcri.org/semeval2014/task1/"
CORPUS = Source(
    "corpus", "a folder of English text, such as Wikipedia", "https://dumps.wikimedia.org/"
)
SICK_TRAIN = Source("sick/SICK_train.txt", "SICK train (Marelli et al. 2014)", _SICK)
SICK_TRIAL = Source("sick/SICK_trial.txt", "SICK trial (Marelli et al. 2014)", _SICK)
SICK_TEST = Source("sick/SICK_test_annotated.txt", "SICK test (Marelli et al. 2014)", _SICK)
NOUN_PAIRS = Source(
    "words/leds.tsv",
    "the noun pairs of Baroni et al. (2012), as LEDS in Roller et al. (2018)",
    "https://github.com/facebookresearch/hypernymysuite",
)
MEN = Source(
    "similarity/men_dev.txt", "MEN dev (Bruni et al. 2014)", "https://staff.fnwi.uva.nl/e.bruni/MEN"
)
MED = Source("med/med_dev.tsv", "MED (Yanaka et al. 2019)", "https://github.com/verypluming/MED")
RTE = Source(
    "rte/rte2_test.xml", "RTE-2 test (Bar-Haim et al. 2006)", "https://tac.nist.gov/data/RTE/"
)
MONLI = tuple(
    Source(f"monli/{name}.jsonl", "MoNLI (Geiger et al. 2020)", "https://github.com/atticusg/MoNLI")
    for name in ("pmonli", "nmonli_train")
)
FRAGMENTS = tuple(
    Source(
        f"fragments/{name}_dev.jsonl",
        "semantic fragments (Richardson et al. 2020)",
        "https://github.com/yakazimir/semantic_fragments",
    )
    for name in ("monotonicity_simple", "monotonicity_hard", "negation", "quantifier")
)
PROSE = tuple(
    Source(f"prose/{file}_dev.jsonl.xz", name, f"https://github.com/{repository}")
    for file, name, repository in (
        ("mnli", "TaxiNLI's sample of MultiNLI dev (Joshi et al. 2020)", "microsoft/TaxiNLI"),
        (
            "wiki",
            "pairs on Wikipedia text (Bowman et al. 2020)",
            "google-research-datasets/Textual-Entailment-New-Protocols",
        ),
        ("fever", "Symmetric FEVER (Schuster et al. 2019)", "TalSchuster/FeverSymmetric"),
        ("equate", "EQUATE (Ravichander et al. 2019)", "AbhilashaRavichander/EQUATE"),
        (
            "temporal",
            "pairs on times and durations (Thukral et al. 2021)",
            "kunalkukreja21/temporal-expressions-evaluation-lm",
        ),
    )
)
SENTENCE_SETS = (SICK_TEST, MED, *MONLI, *FRAGMENTS, RTE, *PROSE)
