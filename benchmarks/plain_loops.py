"""The peers of the kernels: plain compiled loops over pairs of trees, sharing nothing.

They follow the fast tree kernel of Moschitti (2006): each tree's nodes are sorted by production
once, and two lists are merged to find the pairs of nodes that match.
"""

import numpy as np
from numba import njit

from entailkit.kernels.unification import link
from entailkit.lexicon.vectors import random_signs


def by_production(nodes):
    """The same nodes, with each tree's list sorted. Node numbers ascend with the production."""
    lists = np.split(nodes.tree_node, nodes.tree_start[1:-1])
    return nodes._replace(tree_node=np.concatenate([np.sort(each) for each in lists]))


@njit(nogil=True, inline="always")
def _matches(production, tree_node, i, i_end, j, j_end, found):
    count = 0
    while i < i_end and j < j_end:
        mine, theirs = production[tree_node[i]], production[tree_node[j]]
        if mine > theirs:
            j += 1
            continue
        k = j
        while k < j_end and production[tree_node[k]] == mine:
            found[count, 0], found[count, 1] = tree_node[i], tree_node[k]
            count, k = count + 1, k + 1
        i += 1
    return count


@njit(nogil=True)
def _delta(production, child_start, child, n, m, decay):
    value = decay
    for place in range(child_start[n + 1] - child_start[n]):
        a, b = child[child_start[n] + place], child[child_start[m] + place]
        if a >= 0 and b >= 0 and production[a] == production[b]:
            value *= 1.0 + _delta(production, child_start, child, a, b, decay)
    return value


@njit(nogil=True)
def subset_gram(nodes, decay, likeness):
    """With an empty `likeness` the subset-tree kernel, else the smoothed one. Normalised."""
    production, _, head, child_start, child, start, tree_node = nodes[:7]
    size = len(start) - 1
    gram, found = np.empty((size, size)), np.empty((10_000, 2), np.int32)
    for s in range(size):
        for t in range(s, size):
            total = 0.0
            count = _matches(
                production, tree_node, start[s], start[s + 1], start[t], start[t + 1], found
            )
            for k in range(count):
                n, m = found[k, 0], found[k, 1]
                value = _delta(production, child_start, child, n, m, decay)
                total += value * likeness[head[n], head[m]] if likeness.size else value
            gram[s, t] = gram[t, s] = total
    return _normalised(gram)


@njit(nogil=True)
def _normalised(gram):
    lengths = np.sqrt(np.diag(gram))
    for s in range(len(gram)):
        for t in range(len(gram)):
            gram[s, t] /= lengths[s] * lengths[t]
    return gram


@njit(nogil=True)
def _table(production, variable, child_start, child, n, m, decay, masks, weights, begin):
    """Write Δ(n, m) from `begin` on, and return where it ends."""
    masks[begin, 0], masks[begin, 1] = link(variable[n], variable[m])
    weights[begin], end = decay, begin + 1
    for place in range(child_start[n + 1] - child_start[n]):
        a, b = child[child_start[n] + place], child[child_start[m] + place]
        if a < 0 or b < 0:
            continue
        masks[end, 0], masks[end, 1] = link(variable[a], variable[b])
        weights[end], options = 1.0, end + 1
        if production[a] == production[b]:
            options = _table(
                production, variable, child_start, child, a, b, decay, masks, weights, options
            )
        new = options
        for old in range(begin, end):
            for option in range(end, options):
                if masks[old, 0] & masks[option, 1]:
                    continue
                union, at = masks[old, 0] | masks[option, 0], options
                while at < new and masks[at, 0] != union:
                    at += 1
                if at == new:
                    masks[at, 0], masks[at, 1] = union, masks[old, 1] | masks[option, 1]
                    weights[at], new = 0.0, new + 1
                weights[at] += weights[old] * weights[option]
        end = begin + new - options
        for k in range(new - options):
            masks[begin + k, 0], masks[begin + k, 1] = masks[options + k, 0], masks[options + k, 1]
            weights[begin + k] = weights[options + k]
    return end


@njit(nogil=True, inline="always")
def _summed(nodes, s, t, decay, found, masks, weights, end):
    production, variable, _, child_start, child, start, tree_node = nodes[:7]
    count = _matches(production, tree_node, start[s], start[s + 1], start[t], start[t + 1], found)
    for k in range(count):
        n, m = found[k, 0], found[k, 1]
        end = _table(production, variable, child_start, child, n, m, decay, masks, weights, end)
    return end


@njit(nogil=True)
def rule_gram(premises, hypotheses, decay):
    size = len(premises.tree_start) - 1
    gram, found = np.empty((size, size)), np.empty((10_000, 2), np.int32)
    masks, weights = np.empty((100_000, 2), np.uint64), np.empty(100_000)
    for s in range(size):
        for t in range(s, size):
            middle = _summed(premises, s, t, decay, found, masks, weights, 0)
            end = _summed(hypotheses, s, t, decay, found, masks, weights, middle)
            total = 0.0
            for first in range(middle):
                for second in range(middle, end):
                    if not masks[first, 0] & masks[second, 1]:
                        total += weights[first] * weights[second]
            gram[s, t] = gram[t, s] = total
    return _normalised(gram)


def fft_distributed_trees(trees, dimension, decay):
    """Distributed trees by a shuffled circular convolution, with NumPy's FFT at each node."""
    first, second = (np.random.default_rng(seed).permutation(dimension) for seed in (1, 2))
    labels = {}

    def vector(label):
        if label not in labels:
            labels[label] = random_signs(label, dimension)
        return labels[label]

    def compose(a, b):
        return np.fft.irfft(np.fft.rfft(a[first]) * np.fft.rfft(b[second]), dimension)

    def spectrum(node, total):
        if not node.children:
            return 0
        *terms, rest = [vector(child.label) + spectrum(child, total) for child in node.children]
        for term in reversed([vector(node.label), *terms]):
            rest = compose(term, rest)
        total += decay**0.5 * rest
        return decay**0.5 * rest

    totals = np.zeros((len(trees), dimension), np.float32)
    for tree, total in zip(trees, totals, strict=True):
        spectrum(tree, total)
    return totals
