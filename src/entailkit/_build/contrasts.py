"""Generated pairs whose hypothesis reuses the premise's words, labelled by how they are built.

In public sets such a hypothesis nearly always follows, and a model trained on those alone learns
that word order and function words do not matter.
"""

from __future__ import annotations

from random import Random

from entailkit.datasets.pairs import ENTAILMENT, NEUTRAL, Pair

_NOUNS = (
    "nurse pilot tenant landlord customer supplier driver coach editor neighbour officer witness "
    "farmer clerk guest baker buyer patient council company committee union"
)
# The past tense of each is also its participle.
_TRANSITIVE = (
    "called paid hired blamed warned followed praised attacked visited sued thanked helped "
    "invited interviewed replaced"
)
_INTRANSITIVE = "left resigned laughed arrived complained waited apologised agreed returned"
_UNLIKE = (
    ("wrote to", "wrote about"),
    ("spoke for", "spoke to"),
    ("spoke for", "spoke against"),
    ("campaigned for", "campaigned against"),
    ("borrowed for", "borrowed from"),
    ("heard from", "heard about"),
    ("argued with", "argued about"),
    ("waited for", "waited with"),
    ("laughed at", "laughed with"),
)
# A premise, a hypothesis that follows from it, and one that does not.
_FRAMES = (
    ("the {a} {v} the {b}", "the {b} was {v}", "the {b} {v} the {a}"),
    ("the {a} was {v} by the {b}", "the {b} {v} the {a}", "the {a} {v} the {b}"),
    ("the {a} was {v} yesterday", "the {a} was {v}", "the {a} {v}"),
    ("the {a} next to the {b} {i}", "the {a} {i}", "the {b} {i}"),
    ("the {a} who {v} the {b} {i}", "the {a} {v} the {b}", "the {b} {i}"),
    ("the {a} that the {b} {v} {i}", "the {b} {v} the {a}", "the {a} {v} the {b}"),
    ("the {a} {v} the {b}, and the {c} {i}", "the {c} {i}", "the {a} {v} the {c}"),
    ("the {a} and the {b} {v} the {c}", "the {b} {v} the {c}", "the {a} {v} the {b}"),
    ("the {a} {v} the {b}'s {c}", "the {a} {v} the {c}", "the {a} {v} the {b}"),
    ("the {a} {p} the {b} again", "the {a} {p} the {b}", "the {a} {q} the {b}"),
)


def contrast_pairs(per_frame: int = 20, seed: int = 0) -> list[Pair]:
    random, pairs = Random(seed), []
    for frame in _FRAMES * per_frame:
        words = dict(zip("abc", random.sample(_NOUNS.split(), 3), strict=True))
        words |= dict(zip("pq", random.sample(random.choice(_UNLIKE), 2), strict=True))
        words |= {
            "v": random.choice(_TRANSITIVE.split()),
            "i": random.choice(_INTRANSITIVE.split()),
        }
        premise, follows, fails = (sentence.format(**words) for sentence in frame)
        pairs += [Pair(premise, follows, ENTAILMENT), Pair(premise, fails, NEUTRAL)]
    return pairs
