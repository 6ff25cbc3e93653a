"""No sure proof has a counter-world.

Each grammar below gives a sentence and its truth in every world of a small set, with no use of
the prover's rules. As the prover assumes, nouns name something and scope follows word order.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from entailkit.logic import Prover
from entailkit.syntax.parser import shared_parser


class Sentence(NamedTuple):
    """Truth in each world. An ambiguous sentence has a `weak` reading too.

    Worlds in which what it takes as `given` fails are left out.
    """

    text: str
    true: np.ndarray
    weak: np.ndarray | None = None
    given: np.ndarray | bool = True


def subsets(size):
    """A row of flags for each subset of so many things, the empty one first."""
    return np.array(list(product([False, True], repeat=size)))


# Truth when `k` of `n` things qualify.
QUANTIFIERS = {
    "all": lambda k, n: k == n,
    "some": lambda k, n: k > 0,
    "no": lambda k, n: k == 0,
    "not all": lambda k, n: k < n,
    "most": lambda k, n: 2 * k > n,
}
BOUNDS = {
    "at least": np.greater_equal,
    "more than": np.greater,
    "at most": np.less_equal,
    "no more than": np.less_equal,
    "less than": np.less,
    "exactly": np.equal,
}
COUNTS = {
    f"{bound.replace('less', 'fewer')} {word}": lambda k, n, test=test, number=number: test(
        k, number
    )
    for bound, test in BOUNDS.items()
    for word, number in (("two", 2), ("three", 3), ("3", 3))
}

# A world is up to five animals, each of some breed, colour and pace.
BREED, BLACK, PACE = np.array(list(product(range(3), range(2), range(3)))).T
NOUNS = {
    "poodles": BREED == 2,
    "dogs": BREED >= 1,
    "animals": BREED >= 0,
    "black dogs": (BREED >= 1) & (BLACK == 1),
    "dogs that are not black": (BREED >= 1) & (BLACK == 0),
}
VERBS = {"moved": PACE >= 1, "moved quickly": PACE == 2}
VERBS |= {"did not " + text.replace("moved", "move"): ~true for text, true in VERBS.items()}


@cache
def herds():
    kinds = len(BREED)
    choices = np.array(list(combinations_with_replacement(range(kinds + 1), 5)))
    return (choices[:, :, None] == np.arange(kinds)).sum(axis=1, dtype=np.float32)


def quantified(quantifier, noun, verb):
    k, n = herds() @ (NOUNS[noun] & VERBS[verb]), herds() @ NOUNS[noun]
    true = (QUANTIFIERS | COUNTS)[quantifier](k, n)
    return Sentence(f"{quantifier} {noun} {verb}", true, given=n > 0)


# A world says which of four dogs chased which of three birds.
CHASES = subsets(12).reshape(-1, 4, 3)
CHASERS, CHASED = {"poodles": 2, "dogs": 4}, {"sparrows": 2, "birds": 3}
OBJECT_QUANTIFIERS = {name: QUANTIFIERS[name] for name in ("all", "no", "most")} | {
    "any": QUANTIFIERS["some"],
    "at least two": COUNTS["at least two"],
    "at most two": COUNTS["at most two"],
}


def transitive(quantifier, subject, negated, inner, thing):
    dogs, birds = CHASERS[subject], CHASED[thing]
    holds = OBJECT_QUANTIFIERS[inner](CHASES[:, :dogs, :birds].sum(axis=2), birds) != negated
    if inner == "any" and not negated and quantifier != "no":
        inner = "some"
    verb = "did not chase" if negated else "chased"
    text = f"{quantifier} {subject} {verb} {inner} {thing}"
    return Sentence(text, QUANTIFIERS[quantifier](holds.sum(axis=1), dogs))


# A world is a set of weights: those that are allowed, or those that need a label.
GRAMS = np.array([250, 500, 1000, 2000, 2200, 2500, 4000])
AMOUNTS = {"500 grams": 500, "0.5 kg": 500, "2 kg": 2000, "2,000 grams": 2000, "2.5 kg": 2500}
WEIGHTS = subsets(len(GRAMS))[1:]


def measured(verb, bound, amount):
    holds = BOUNDS[bound or "exactly"](GRAMS, AMOUNTS[amount]) != ("not" in verb)
    return Sentence(f"the parcel {verb} {bound} {amount}", holds)


def limited(verb, bound, amount):
    holds = BOUNDS[bound](GRAMS, AMOUNTS[amount]) != ("not" in verb)
    return Sentence(f"the parcel {verb} {bound} {amount}", (~WEIGHTS | holds).all(axis=1))


def restricted(quantifier, bound, amount, verb):
    meant = BOUNDS[{"over": "more than", "under": "less than"}.get(bound, bound)]
    among = meant(GRAMS, AMOUNTS[amount])
    k = (WEIGHTS[:, among] != ("not" in verb)).sum(axis=1)
    phrase = f"{bound} {amount}" if bound in ("over", "under") else f"that weigh {bound} {amount}"
    true = QUANTIFIERS[quantifier or "all"](k, among.sum())
    return Sentence(f"{quantifier} parcels {phrase} {verb} a label", true)


# A world has some allowed ways to dress, and one actual way, which may break the rules.
HAT, BADGE = np.array(list(product(range(3), range(2)))).T
ACTS = {
    "wear a hat": HAT >= 1,
    "wear a red hat": HAT == 2,
    "wear a badge": BADGE == 1,
    "wear a hat and a badge": (HAT >= 1) & (BADGE == 1),
}
ALLOWED = np.repeat(subsets(len(HAT))[1:], len(HAT), axis=0)
ACTUAL = np.arange(len(ALLOWED)) % len(HAT)
MODALS = {
    spelling: meaning
    for spellings, meaning in {
        "must, shall, are required to": lambda act: ~ALLOWED[:, ~act].any(axis=1),
        "may, are allowed to": lambda act: ALLOWED[:, act].any(axis=1),
        "need not, are not required to": lambda act: ALLOWED[:, ~act].any(axis=1),
        "must not, are not allowed to": lambda act: ~ALLOWED[:, act].any(axis=1),
        "": lambda act: act[ACTUAL],
        "do not": lambda act: ~act[ACTUAL],
    }.items()
    for spelling in spellings.split(", ")
}


def deontic(modal, act):
    return Sentence(f"you {modal} {act}", MODALS[modal](ACTS[act]))


# A world is the set of situations that can arise. A rule or a plain claim holds in them all.
ALARM, LAMP, GATE = subsets(3).T
SITUATIONS = subsets(len(ALARM))[1:]
CASES = {
    "the alarm rings": ALARM,
    "the alarm does not ring": ~ALARM,
    "the alarm rings and the lamp fails": ALARM & LAMP,
    "the alarm rings or the lamp fails": ALARM | LAMP,
}
OUTCOMES = {"the gate opens": GATE, "the gate does not open": ~GATE}
RULES = {
    "if {case}, {outcome}": lambda case, outcome: (case, outcome),
    "{outcome} if {case}": lambda case, outcome: (case, outcome),
    "{outcome} provided that {case}": lambda case, outcome: (case, outcome),
    "{outcome} unless {case}": lambda case, outcome: (~case, outcome),
    "{outcome} only if {case}": lambda case, outcome: (outcome, case),
    "{outcome}": lambda case, outcome: (case | True, outcome),
    "{case}": lambda case, outcome: (case | True, case),
}


def conditional(rule, case, outcome, fact):
    condition, result = RULES[rule](CASES[case], OUTCOMES[outcome])
    text = rule.format(case=case, outcome=outcome)
    true = ~SITUATIONS[:, condition & ~result].any(axis=1)
    if not fact:
        return Sentence(text, true, given=SITUATIONS[:, condition].any(axis=1))
    stated = ~SITUATIONS[:, ~(CASES | OUTCOMES)[fact]].any(axis=1)
    return Sentence(f"{text}. {fact.capitalize()}", true & stated)


# A world is the set of vehicles that are covered.
MAKE, RED = np.array(list(product(range(3), range(2)))).T
VEHICLES = {"vehicles": MAKE >= 0, "red vehicles": RED == 1, "cars": MAKE == 0, "trucks": MAKE == 1}
SPARED = {"trucks": MAKE == 1, "red trucks": (MAKE == 1) & (RED == 1), "motorcycles": MAKE == 2}
COVERED = subsets(len(MAKE))


def excepted(passive, quantifier, noun, word, spared):
    among = VEHICLES[noun]
    out, rest = among & SPARED[spared], among & ~SPARED[spared]
    if not (word and quantifier in ("all", "no") and out.any() and rest.any()):
        phrase, k = f"{quantifier} {noun}", COVERED[:, among].sum(axis=1)
        # A bare plural may mean all or some.
        true, weak = (QUANTIFIERS[quantifier or name](k, among.sum()) for name in ("all", "some"))
    else:
        phrase, usual = f"{quantifier} {noun} {word} {spared}", quantifier == "all"
        weak = (COVERED[:, rest] == usual).all(axis=1)
        true = weak & (COVERED[:, out] != usual).all(axis=1)
    return Sentence(
        f"{phrase} are covered" if passive else f"the policy covers {phrase}", true, weak
    )


BOTH = [False, True]
PLAIN_BOUNDS = [bound for bound in BOUNDS if bound != "no more than"]
# Each grammar, and the choices for each of its arguments.
GRAMMARS = {
    "quantifiers": (quantified, [QUANTIFIERS, NOUNS, VERBS]),
    "numbers": (quantified, [[*COUNTS, "some", "no"], NOUNS, VERBS]),
    "scope": (transitive, [QUANTIFIERS, CHASERS, BOTH, OBJECT_QUANTIFIERS, CHASED]),
    "measures": (measured, [["weighs", "does not weigh"], [*PLAIN_BOUNDS, ""], AMOUNTS]),
    "limits": (limited, [["must weigh", "must not weigh"], PLAIN_BOUNDS, AMOUNTS]),
    "thresholds": (
        restricted,
        [
            ["", "all", "some", "no"],
            ["over", "under", "at least"],
            AMOUNTS,
            ["need", "do not need"],
        ],
    ),
    "modals": (deontic, [MODALS, ACTS]),
    "conditions": (
        conditional,
        [RULES, CASES, OUTCOMES, ["", "", "", *list(CASES)[:2], *OUTCOMES]],
    ),
    "exceptions": (
        excepted,
        [
            BOTH,
            ["all", "all", "no", "some", ""],
            VEHICLES,
            ["", "except", "other than", "apart from", "excluding"],
            SPARED,
        ],
    ),
}
CLUSTERS, VARIANTS, FEWEST_PROOFS = 22, 7, 15


def variants(grammar, slots, random):
    """Sentences that differ from one another in a few choices, so that some pairs have proofs."""
    base = [random.choice(list(slot)) for slot in slots]
    found = {}
    for _ in range(VARIANTS):
        choices = list(base)
        for at in random.choices(range(len(slots)), k=2):
            choices[at] = random.choice(list(slots[at]))
        sentence = grammar(*choices)
        text = " ".join(sentence.text.split())
        found[text] = sentence._replace(text=f"{text[0].upper()}{text[1:]}.")
    return list(found.values())


def has_counter_world(label, premise, hypothesis):
    """An ambiguous sentence is read in the way that favours the proof."""
    weak = hypothesis.true if hypothesis.weak is None else hypothesis.weak
    against = {"entailment": ~weak, "contradiction": hypothesis.true}[label]
    return (premise.given & hypothesis.given & premise.true & against).any()


def sure_proofs(name, seed):
    random, prover = Random(seed), Prover()
    clusters = [variants(*GRAMMARS[name], random) for _ in range(CLUSTERS)]
    texts = [sentence.text for cluster in clusters for sentence in cluster]
    parsed = dict(zip(texts, shared_parser().parse_all(texts), strict=True))
    pairs = {(a.text, b.text): (a, b) for cluster in clusters for a, b in permutations(cluster, 2)}
    for premise, hypothesis in pairs.values():
        attempt = prover.attempt(parsed[premise.text], parsed[hypothesis.text])
        if attempt.sure:
            yield attempt.label, premise, hypothesis


@pytest.mark.parametrize("name", GRAMMARS)
def test_no_sure_proof_has_a_counter_world(name):
    proofs = list(sure_proofs(name, seed=0))
    wrong = [(label, a.text, b.text) for label, a, b in proofs if has_counter_world(label, a, b)]
    assert not wrong
    labels = Counter(label for label, _, _ in proofs)
    assert labels["entailment"] >= FEWEST_PROOFS
    assert labels["contradiction"] >= FEWEST_PROOFS // 5


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        (quantified("most", "dogs", "moved"), quantified("most", "poodles", "moved")),
        (deontic("must not", "wear a red hat"), deontic("must not", "wear a hat")),
        (deontic("must", "wear a hat"), deontic("", "wear a hat")),
        (measured("weighs", "at least", "2 kg"), measured("weighs", "more than", "2,000 grams")),
        (
            excepted(False, "all", "vehicles", "excluding", "trucks"),
            excepted(False, "", "trucks", "", "trucks"),
        ),
        (
            conditional("{outcome} only if {case}", "the alarm rings", "the gate opens", ""),
            conditional("{outcome} if {case}", "the alarm rings", "the gate opens", ""),
        ),
    ],
    ids=lambda sentence: sentence.text,
)
def test_the_worlds_expose_a_fallacy(premise, hypothesis):
    assert has_counter_world("entailment", premise, hypothesis)
    assert not has_counter_world("entailment", premise, premise)
