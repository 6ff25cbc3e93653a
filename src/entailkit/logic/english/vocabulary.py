"""The English words whose logic the prover knows."""

from __future__ import annotations


def _set(words: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in words.split())


# Verbs and adjectives that reverse the polarity of what they take.
DOWNWARD_WITH_CLAUSE = _set(
    """refuse deny fail doubt avoid prevent prohibit forbid ban decline neglect hesitate refrain
    stop quit cease discourage dissuade impossible unable unlikely unwilling reluctant illegal
    doubtful false untrue incapable"""
)
DOWNWARD_WITH_OBJECT = _set("refuse deny lack avoid prevent prohibit forbid ban doubt")
DOWNWARD_NOUNS = _set("lack absence refusal failure inability denial")
DOWNWARD_PREPOSITIONS = _set("without") | {"instead of", "rather than"}
FLAT_PREPOSITIONS = _set("except but besides between unlike")
DOWNWARD_ADVERBS = _set("hardly scarcely barely rarely seldom")

# What an embedding word says about the truth of its clause.
FACTIVES = _set(
    """know realize realise regret remember forget learn discover notice recognize recognise
    understand aware glad sorry surprised find_out"""
)
TRUE_IF_AFFIRMED = _set(
    "prove show reveal confirm admit see hear find demonstrate true clear certain obvious"
)
FALSE_IF_AFFIRMED = _set("false untrue")
SUCCEEDING = _set("manage happen remember dare bother able")
ONGOING = _set("begin start continue keep")
FAILING = _set("fail refuse forget neglect decline avoid unable")
# The objects of these need not exist.
INTENSIONAL = _set(
    """want need seek wish imagine expect plan hope promise owe require dream suspect fear predict
    forecast propose demand request recommend consider cancel postpone threaten risk fake attempt
    allege warn await rule"""
)
# These leave open whether what follows them is done.
NONCOMMITTAL = INTENSIONAL | _set(
    """try intend aim pretend offer agree decide ask tell urge advise order invite encourage allow
    permit deny accuse charge claim say think believe suppose rumor rumour prepare schedule vow
    pledge apply afraid eager ready willing likely unlikely due about capable danger chance
    intention proposal effort seem appear"""
)
# What they do to their object, the object does, or with "from" does not.
COMPELLING = _set("force compel cause oblige")
PREVENTING = _set("prevent stop keep block")
FACT_NOUNS = _set("fact news proof discovery realization revelation knowledge")
UNREAL_SETTINGS = _set("dream theory imagination opinion principle fantasy")
# Without its preposition the word means something else: "free of sugar".
BOUND_PREPOSITIONS = frozenset(
    [("free", "of"), ("free", "from"), ("short", "of"), ("run", "out of"), ("sick", "of")]
)
# A number after one of these is a limit, and two limits agree.
LIMITING = _set("within after before over under above below beyond until since")
FRACTIONS = _set("percent percentage half third quarter fifth tenth majority minority proportion")
UNITS = _set("degree mg kg km cm mm ml mph euro")
# Each entails those after it.
FREQUENCIES = ("always", "usually", "often", "sometimes")
# These happen to a thing once, and so at one time and in one place.
ONCE_ONLY = _set("bear die found establish invent")
NUMBERED = _set("type stage grade phase level category version chapter")
# An adjective after their object belongs to the verb: "found him guilty".
RESULTATIVE = _set("find leave make keep consider declare call prove deem")
RISING = _set("rise increase grow raise boost soar surge")
FALLING = _set("fall decrease decline drop shrink lower reduce plunge")
POSTURES = _set("sit stand lie walk run come go kneel crouch pose")
LINKING = _set("be become seem look appear feel remain get stay sound turn")
REPORTING = _set("say claim allege believe think report suggest argue suspect insist")
# One may open a door and close it too, so these do not contradict their antonyms.
REVERSIBLE = _set(
    "open buy come arrive give push enter start begin raise lift tie lock borrow send ask"
)
# With a particle these mean something else: "take off", "give up".
LIGHT_VERBS = _set("take give put call run get make turn set break look carry bring pass rule")
SYMMETRIC = _set("marry meet resemble equal")

# Dropping one of these changes the claim instead of weakening it.
HEDGES = DOWNWARD_ADVERBS | _set(
    """almost nearly allegedly supposedly reportedly apparently probably possibly perhaps maybe
    hopefully presumably seemingly purportedly likely formerly falsely wrongly virtually
    potentially ostensibly theoretically conceivably partly"""
)
DOUBTFUL = (HEDGES - DOWNWARD_ADVERBS) | _set("may must would should")
ABOVE_NEGATION = _set("may might sometimes often occasionally")
NON_INTERSECTIVE = HEDGES | _set(
    """fake former alleged false counterfeit artificial imaginary fictional fictitious supposed
    purported potential possible probable future would_be so_called ex mock pretend suspected
    presumed apparent prospective putative phony bogus imitation toy virtual non vice deputy
    aspiring accused forged half"""
)
# A small elephant is no small animal.
RELATIVE_ADJECTIVES = _set(
    "good bad skilful skillful talented small little tiny large big huge tall short fast slow"
)
RANKING = _set("first second third last only next")
# These add nothing to what is claimed.
IDLE = _set(
    """ever even really actually also then yet indeed certainly definitely obviously clearly surely
    undoubtedly currently just however therefore thus anymore whatsoever please"""
)

CONDITIONALS = _set("if whenever provided assuming supposing in_case as_long_as")
# Clauses after these are not claimed to be true.
UNASSERTED = CONDITIONALS | _set(
    "unless whether whether_or_not until as_if so_that only_if even_if"
)
SUBORDINATORS = UNASSERTED | _set(
    "because although though while whereas when since after before as once so where"
)
COMPOUND_WORDS = {
    **dict.fromkeys(
        _set(
            """away_from next_to close_to in_front_of on_top_of out_of instead_of because_of
            rather_than according_to due_to such_as ahead_of prior_to far_from off_of inside_of
            outside_of"""
        ),
        "preposition",
    ),
    **dict.fromkeys(
        _set(
            "in_case as_long_as as_if so_that only_if even_if provided_that even_though as_soon_as"
        ),
        "subordinator",
    ),
    **dict.fromkeys(
        _set("at_all of_course in_fact without_a_doubt not_only not_just not_merely"), "idle"
    ),
    **dict.fromkeys(_set("no_longer by_no_means"), "not"),
    **dict.fromkeys(_set("each_other one_another no_one"), "noun"),
    "as well as": "and",
    "whether or not": "subordinator",
}
SAME_AS = {
    "beside": "next to",
    "close to": "near",
    "toward": "towards",
    "upon": "on",
    "on top of": "on",
    "atop": "on",
    "off of": "off",
    "inside of": "inside",
    "outside of": "outside",
    "beneath": "under",
    "underneath": "under",
    "amongst": "among",
    "prior to": "before",
    "as soon as": "when",
    "till": "until",
    "provided that": "if",
    "even though": "although",
    "though": "although",
    "one another": "each other",
}
BROADER_PREPOSITIONS = {
    "next to": _set("near by"),
    "by": _set("near"),
    "near": _set("by"),
    "inside": _set("in"),
    "within": _set("in"),
    "into": _set("in to"),
    "onto": _set("on"),
    "under": _set("below"),
    "out of": _set("from"),
}
OPPOSITE_PREPOSITIONS = frozenset(
    frozenset(_set(pair))
    for pair in [
        "with without",
        " towards away_from",
        " inside outside",
        " in outside",
        " above below",
        "\n    before after",
        " up down",
        " on off",
        " into out_of",
        " in_front_of behind",
        " near far_from",
    ]
)
# "A herd of cows" are some cows.
COLLECTIONS = _set("group bunch herd flock pack crowd piece slice")
KINDS_OF = COLLECTIONS | _set("kind sort type")

PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my",
        "you your",
        "he him his",
        "she her",
        "it its",
        "we us our",
        "they them their",
    )
    for form in forms.split()
}
QUANTIFIED_PRONOUNS = {
    start + end: (start.strip(), noun)
    for start in ("some", "any", "every", "no")
    for end, noun in (("one", "person"), ("body", "person"), ("thing", "thing"), ("where", "place"))
} | {"no one": ("no", "person")}
QUANTIFIED_PRONOUNS |= {
    f"{degree} {start}{end}": (f"{degree} {start}", noun)
    for degree, start in map(
        str.split, ("not every", "almost every", "nearly every", "hardly any", "almost no")
    )
    for end, noun in (("one", "person"), ("body", "person"), ("thing", "thing"))
}
COMPOUND_WORDS |= {words: "noun" for words in QUANTIFIED_PRONOUNS if " " in words}
# Nouns that say what the adjective says.
IMPLIED_ADJECTIVES = {
    "young": ("child", "puppy", "kitten"),
    "male": ("man", "boy"),
    "female": ("woman", "girl"),
}
VERBS_AS_PREPOSITIONS = frozenset([("wear", "in"), ("wear", "with"), ("have", "with")])
