"""The compiled core of the rule kernel: tables from constraint to weight.

A constraint is a partial one-to-one map between two pairs' variables, as a mask with the bit
8·v + w for each link v ↔ w. Beside it goes the mask of the links that it rules out, so two
constraints are compatible when one has no bit that the other rules out.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from entailkit._runtime.compiled import ANY_ORDER, compiled
from entailkit.kernels.forest import Nodes

MAX_VARIABLES = 8
_ROW, _COLUMN = np.uint64(0xFF), np.uint64(0x0101010101010101)
_NONE, _ONE = np.uint64(0), np.uint64(1)
# With each variable on one word, a table has at most an entry for each subset of them.
_MOST_ENTRIES = 2**MAX_VARIABLES


class Tables(NamedTuple):
    links: np.ndarray
    ruled_out: np.ndarray
    weight: np.ndarray


@compiled(fastmath=ANY_ORDER)
def link(v: int, w: int) -> tuple[np.uint64, np.uint64]:
    if v < 0:
        return _NONE, _NONE
    bit = _ONE << np.uint64(8 * v + w)
    return bit, ((_ROW << np.uint64(8 * v)) | (_COLUMN << np.uint64(w))) & ~bit


@compiled(fastmath=ANY_ORDER)
def new_tables(size: int) -> Tables:
    return Tables(np.empty(size, np.uint64), np.empty(size, np.uint64), np.empty(size))


@compiled(fastmath=ANY_ORDER)
def _deltas(
    a: Nodes,
    b: Nodes,
    nodes: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    decay: float,
    offset: np.ndarray,
    starts: np.ndarray,
    pool: Tables,
) -> bool:
    """Fill the pool with Δ(n, m) for one tree's nodes and all their matches. False if it is full.

    The table of n and its k-th match lies from starts[offset[n] + k] to the next start.
    """
    links, ruled_out, weight = pool
    slot = end = 0
    starts[0] = 0
    for node in nodes:
        offset[node] = slot
        mine = a.child_start[node]
        arity = a.child_start[node + 1] - mine
        for other in range(low[node], high[node]):
            if end + 4 * _MOST_ENTRIES > len(weight):
                return False
            theirs = b.child_start[other]
            base, banned = link(a.variable[node], b.variable[other])
            for place in range(arity):
                child, rival = a.child[mine + place], b.child[theirs + place]
                if child >= 0 and rival >= 0:
                    bit, crossed = link(a.variable[child], b.variable[rival])
                    base, banned = base | bit, banned | crossed
            begin = end
            if not base & banned:
                links[end], ruled_out[end], weight[end] = base, banned, decay
                end += 1
                for place in range(arity):
                    child, rival = a.child[mine + place], b.child[theirs + place]
                    if child < 0 or not low[child] <= rival < high[child]:
                        continue
                    below = offset[child] + rival - low[child]
                    # Entries that add no link only scale the ones that are there already.
                    scale, before = 1.0, end
                    for entry in range(starts[below], starts[below + 1]):
                        if not links[entry] & ~base:
                            scale += weight[entry]
                            continue
                        for old in range(begin, before):
                            if not links[entry] & ruled_out[old] and end < len(weight):
                                links[end] = links[old] | links[entry]
                                ruled_out[end] = ruled_out[old] | ruled_out[entry]
                                weight[end] = weight[old] * weight[entry]
                                end += 1
                    for old in range(begin, before):
                        weight[old] *= scale
            slot += 1
            starts[slot] = end
    return end < len(weight)


@compiled(fastmath=ANY_ORDER)
def _collect(
    b: Nodes,
    nodes: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    offset: np.ndarray,
    starts: np.ndarray,
    pool: Tables,
    free: np.ndarray,
    filled: np.ndarray,
    sums: Tables,
) -> bool:
    """Deal the tables out to the trees of `b`. False if some tree's share of `sums` is full.

    `free` takes the weight that no constraint binds.
    """
    links, ruled_out, weight = pool
    sum_links, sum_ruled_out, sum_weight = sums
    room = len(sum_weight) // len(free)
    free[:] = 0.0
    filled[:] = 0
    for node in nodes:
        for other in range(low[node], high[node]):
            slot = offset[node] + other - low[node]
            trees = b.use_tree[b.use_start[other] : b.use_start[other + 1]]
            for entry in range(starts[slot], starts[slot + 1]):
                mask, banned, value = links[entry], ruled_out[entry], weight[entry]
                if not mask:
                    for tree in trees:
                        free[tree] += value
                    continue
                for tree in trees:
                    if filled[tree] == room:
                        return False
                    at = np.uint64(tree * room + filled[tree])
                    sum_links[at], sum_ruled_out[at], sum_weight[at] = mask, banned, value
                    filled[tree] += 1
    return True


@compiled(fastmath=ANY_ORDER)
def shared_rules(
    left: tuple[Nodes, Nodes],
    right: tuple[Nodes, Nodes],
    lows: tuple[np.ndarray, np.ndarray],
    highs: tuple[np.ndarray, np.ndarray],
    decay: float,
) -> np.ndarray:
    """FR between two blocks of pairs, each given as (premises, hypotheses)."""
    width = len(right[0].tree_start) - 1
    gram = np.empty((len(left[0].tree_start) - 1, width))
    offset = np.zeros(max(len(left[0].production), len(left[1].production)), np.int64)
    starts = np.empty(0, np.int64)
    pool = new_tables(16 * _MOST_ENTRIES)
    # An odd share for each tree, so that the shares do not all fall on the same cache lines.
    sums = [new_tables(25 * width), new_tables(25 * width)]
    free, filled = np.empty((2, width)), np.empty((2, width), np.int64)
    for row in range(gram.shape[0]):
        for side in range(2):
            a, b, low, high = left[side], right[side], lows[side], highs[side]
            nodes = a.tree_node[a.tree_start[row] : a.tree_start[row + 1]]
            needed = 1
            for node in nodes:
                needed += high[node] - low[node]
            if needed > len(starts):
                starts = np.empty(2 * needed, np.int64)
            while not _deltas(a, b, nodes, low, high, decay, offset, starts, pool):
                pool = new_tables(2 * len(pool.weight))
            while not _collect(
                b, nodes, low, high, offset, starts, pool, free[side], filled[side], sums[side]
            ):
                sums[side] = new_tables(2 * len(sums[side].weight) + width)
        _, ruled_out, first_weight = sums[0]
        links, _, second_weight = sums[1]
        first_room, second_room = len(first_weight) // width, len(second_weight) // width
        for column in range(width):
            first, second = column * first_room, column * second_room
            seconds = range(np.uint64(second), np.uint64(second + filled[1, column]))
            bound = 0.0
            for k in seconds:
                bound += second_weight[k]
            total = free[0, column] * (free[1, column] + bound)
            for i in range(np.uint64(first), np.uint64(first + filled[0, column])):
                banned, agreeing = ruled_out[i], free[1, column]
                for k in seconds:
                    agreeing += second_weight[k] * ((links[k] & banned) == _NONE)
                total += first_weight[i] * agreeing
            gram[row, column] = total
    return gram
