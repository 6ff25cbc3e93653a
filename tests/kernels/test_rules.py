import re
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from entailkit.kernels import RuleKernel, TokenSimilarityKernel, pairs
from entailkit.kernels.fragments import MAX_PRODUCTIONS, small_fragments, small_rules
from entailkit.lexicon import token_similarity
from entailkit.syntax import Text, Token


class GivenVariables(RuleKernel):
    def variables(self, premise, hypothesis):
        return premise.given, hypothesis.given


def random_pair(random_tree, random):
    texts = []
    for tree in (random_tree(random, 2), random_tree(random, 2)):
        tokens = [
            Token(leaf.position, leaf.label, leaf.label, "X", "X", "dep", 0)
            for leaf in tree.leaves()
        ]
        texts.append(Text(tokens, tree))
    names = random.sample(range(8), random.randint(0, min(map(len, texts))))
    for text in texts:
        text.given = dict(zip(random.sample(range(len(text)), len(names)), names, strict=True))
    return tuple(texts)


def fragments(text):
    """Every fragment, as (brackets, productions), by enumeration."""

    def label(node):
        variable = text.given.get(node.head_leaf.position) if node.children else None
        return node.label if variable is None else f"{node.label}:{variable}"

    def rooted(node):
        options = [[(label(c), 0), *(rooted(c) if c.children else [])] for c in node.children]
        return [
            (f"({label(node)} {' '.join(part for part, _ in parts)})", 1 + sum(n for _, n in parts))
            for parts in product(*options)
        ]

    return [fragment for node in text.tree.nodes() if node.children for fragment in rooted(node)]


def renamed(rule):
    names = {}
    return re.sub(r"\d", lambda match: names.setdefault(match[0], "XYZWVUTS"[len(names) % 8]), rule)


def all_rules(pair):
    found = product(*map(fragments, pair))
    return Counter((renamed(f"{a} → {b}"), m + n) for (a, m), (b, n) in found)


def test_equals_a_brute_force_count_of_rules(random_tree, monkeypatch):
    monkeypatch.setattr(pairs, "_BLOCK_PAIRS", 25)
    items = [random_pair(random_tree, Random(seed)) for seed in range(80)]
    rules = [all_rules(pair) for pair in items]
    expected = np.array(
        [
            [sum(a[rule] * b[rule] * 0.7 ** rule[1] for rule in a.keys() & b) for b in rules]
            for a in rules
        ]
    )
    assert (expected > 0).mean() > 0.1
    assert np.allclose(GivenVariables(0.7, normalize=False)(items), expected)


def test_readable_rules_are_features_of_the_kernel(random_tree):
    for seed in range(40):
        pair = random_pair(random_tree, Random(seed))
        expected = {
            (rule, size): count
            for (rule, size), count in all_rules(pair).items()
            for sides in [rule.split(" → ")]
            if all(side.count("(") <= MAX_PRODUCTIONS for side in sides)
            and len({frozenset(re.findall(r":(\w)", side)) for side in sides}) == 1
        }
        assert small_rules(*(small_fragments(text, text.given) for text in pair)) == expected


def test_a_rule_carries_over_to_other_names_but_not_to_swapped_ones():
    def pair(a, b, c, d):
        tree = "(S (NP (NNP {})) (VP ({} {}) (NP (NNP {}))))"
        return tree.format(a, "VBD", "bought", b), tree.format(c, "VBZ", "owns", d)

    kernel = RuleKernel(links="lemma", normalize=False)
    learned = [pair("GM", "Opel", "GM", "Opel")]
    others = [pair("Fiat", "Jeep", "Fiat", "Jeep"), pair("Tata", "Rover", "Tata", "Rover")]
    same, also, swapped = kernel(learned, [*others, pair("Fiat", "Jeep", "Jeep", "Fiat")])[0]
    assert same == pytest.approx(also) and same > swapped

    def rules(texts):
        texts = pairs.as_text_pairs([texts])[0]
        return {
            rule for rule, _ in small_rules(*map(small_fragments, texts, kernel.variables(*texts)))
        }

    rule = "(S NP:X (VP (VBD buy) NP:Y)) → (S NP:X (VP (VBZ own) NP:Y))"
    assert rule in rules(learned[0]) & rules(others[0])
    assert rule not in rules(pair("GM", "Opel", "Opel", "GM"))


def test_many_linked_words_stay_within_eight_variables(parse):
    text = parse(
        "Dogs, cats, cows, hens, pigs, goats, rats, mice, owls and bats live on big old farms"
    )
    assert len(RuleKernel().variables(text, text)[0]) == 8
    assert np.allclose(RuleKernel()([(text, text)] * 40), 1)


def test_the_similarity_term_is_quadratic(parse):
    items = [
        (parse("A dog runs"), parse("A cat runs")),
        (parse("A man eats"), parse("A man sings")),
    ]
    a, b = (token_similarity(*pair) for pair in items)
    assert TokenSimilarityKernel()(items)[0, 1] == pytest.approx((a * b + 1) ** 2)
