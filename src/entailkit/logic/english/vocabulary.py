"""The English words whose logic the prover knows."""

from __future__ import annotations


def word_set(words: str) -> frozenset[str]:
    """Words apart by spaces. An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in words.split())


# Verbs and adjectives that reverse the polarity of what they take.
DOWNWARD_WITH_CLAUSE = word_set(
    """refuse deny fail doubt avoid prevent prohibit forbid ban decline neglect hesitate refrain
    stop quit cease discourage dissuade impossible unable unlikely unwilling reluctant illegal
    unlawful forbidden prohibited doubtful false untrue incapable"""
)
DOWNWARD_WITH_OBJECT = word_set("refuse deny lack avoid prevent prohibit forbid ban doubt")
DOWNWARD_NOUNS = word_set("lack absence refusal failure inability denial")
OFFENCES = word_set("offence offense crime violation breach")
DOWNWARD_PREPOSITIONS = word_set("without instead_of rather_than in_case_of")
EXCEPT, INCLUDING, IN_CASE_OF = "except", "including", "in case of"
FLAT_PREPOSITIONS = word_set("except but besides between unlike subject_to")
CONTRASTING = word_set("than rather_than instead_of")
BEFORE_PREPOSITIONS = CONTRASTING | word_set("as unlike like before after until since from to")
DOWNWARD_ADVERBS = word_set("hardly scarcely barely rarely seldom")

# What an embedding word says about the truth of its clause.
FACTIVES = word_set(
    """know realize realise regret remember forget learn discover notice recognize recognise
    understand aware unaware glad sorry surprised find_out angry upset pleased relieved spot
    pity shame acknowledge"""
)
TRUE_IF_AFFIRMED = word_set(
    """prove show reveal confirm admit see hear watch find demonstrate establish emerge true clear
    certain obvious"""
)
FALSE_IF_AFFIRMED = word_set("false untrue")
SUCCEEDING = word_set("manage happen remember dare bother able")
ONGOING = word_set("begin start continue keep")
FAILING = word_set("fail refuse forget neglect decline avoid unable")
# The objects of these need not exist.
INTENSIONAL = word_set(
    """want need seek wish imagine expect plan hope promise owe require dream suspect fear predict
    forecast propose demand request recommend consider cancel postpone threaten risk fake attempt
    allege warn await rule"""
)
# These leave open whether what follows them is done.
NONCOMMITTAL = INTENSIONAL | word_set(
    """try intend aim pretend offer agree decide ask tell urge advise order invite encourage allow
    permit deny accuse charge claim say think believe suppose rumor rumour prepare schedule vow
    pledge apply afraid eager ready willing likely unlikely due about capable danger chance
    intention proposal effort seem appear"""
)
# What they do to their object, the object does, or with "from" does not.
COMPELLING = word_set("force compel cause oblige")
PREVENTING = word_set("prevent stop keep block")
FACT_NOUNS = word_set("fact news proof discovery realization revelation knowledge")
UNREAL_SETTINGS = word_set(
    "dream nightmare theory imagination opinion principle fantasy simulation"
)
# Without its preposition the word means something else: "free of sugar".
BOUND_PREPOSITIONS = frozenset(
    [("free", "of"), ("free", "from"), ("short", "of"), ("run", "out of"), ("sick", "of")]
)
# A number after one of these is a limit, and two limits agree.
LIMITING = word_set("within after before over under above below beyond until since")
FRACTIONS = word_set(
    "percent percentage half third quarter fifth tenth majority minority proportion"
)
UNMARKED_PLURALS = word_set("staff personnel crew police cattle livestock fish sheep deer aircraft")
TITLES = word_set("mr mrs ms miss dr professor officer judge")
UNITS = word_set("degree mg kg km cm mm ml mph euro")
# Each entails those after it.
FREQUENCIES = ("always", "usually", "often", "sometimes")
# These happen to a thing once, and so at one time and in one place.
ONCE_ONLY = word_set("bear die found establish invent expire incorporate enact ratify")
# After these, a time is a window that is open throughout, and not a deadline.
ACCEPTING = word_set("accept allow permit available valid eligible refundable returnable cover")
NUMBERED = word_set("type stage grade phase level category version chapter tier zone band")
# An adjective after their object belongs to the verb: "found him guilty".
RESULTATIVE = word_set("find leave make keep consider declare call prove deem")
RISING = word_set("rise increase grow raise boost soar surge")
FALLING = word_set("fall decrease decline drop shrink lower reduce plunge")
# Taggers often take these for adverbs after "be".
ADJECTIVES_TOO = word_set("late early fast long high low free open deep wide")
# What was to happen after one of these never did: "died before he finished".
ENDING = word_set("die collapse sink fold perish")
TAKING_OVER = word_set("carry roll hand")
ABSTRACT_ENDINGS = ("tion", "sion", "ment", "ing", "ance", "ence", "ity", "graphy", "ness", "ship")
POSTURES = word_set("sit stand lie walk run come go kneel crouch pose")
RESTING = word_set("sleep rest wait stay remain")
LINKING = word_set("be become seem look appear feel remain get stay sound turn")
REPORTING = word_set(
    """say claim allege believe think report suggest argue suspect insist tell write boast declare
    assert contend maintain comment add warn"""
)
# After these, "if" may mean "whether".
ENQUIRING = word_set(
    """know wonder ask check determine decide see test verify confirm consider investigate learn
    tell indicate show doubt assess establish"""
)
# One may open a door and close it too, so these do not contradict their antonyms.
REVERSIBLE = word_set(
    "open buy come arrive give push enter start begin raise lift tie lock borrow send ask"
)
# With a particle these mean something else: "take off", "give up".
LIGHT_VERBS = word_set("take give put call run get make turn set break look carry bring pass rule")
# Who was doing one of these need not have finished.
CREATING = word_set("build dig write make draw paint cross construct develop bake compose finish")
# Whoever uses one of these means fewer things than WordNet puts under it.
VAGUE_KINDS = word_set("device machine equipment apparatus structure object unit material drug")
SYMMETRIC = word_set("marry meet resemble equal")

# Dropping one of these changes the claim instead of weakening it.
HEDGES = DOWNWARD_ADVERBS | word_set(
    """almost nearly allegedly supposedly reportedly apparently probably possibly perhaps maybe
    hopefully presumably seemingly purportedly likely formerly falsely wrongly virtually
    potentially ostensibly theoretically conceivably partly"""
)
DOUBTFUL = (HEDGES - DOWNWARD_ADVERBS) | word_set("will would")
ABOVE_NEGATION = word_set("sometimes often occasionally")
NON_INTERSECTIVE = HEDGES | word_set(
    """fake former alleged false counterfeit artificial imaginary fictional fictitious supposed
    purported potential possible probable future would_be so_called ex mock pretend suspected
    presumed apparent prospective putative phony bogus imitation toy virtual non vice deputy
    aspiring accused forged half acting assistant associate interim honorary trainee apprentice
    shadow elect retired expected estimated projected predicted forecast planned proposed intended
    attempted failed aborted abandoned cancelled canceled pending rumored rumoured reputed claimed
    simulated pseudo quasi semi near faux sham dummy replica decoy hypothetical theoretical nominal
    self_styled self_proclaimed wannabe onetime erstwhile ousted nonexistent mythical
    invalid expired"""
)
# Compounds whose head does not hold without the word before it.
NOT_THE_HEAD = frozenset([("family", "history")])
# A lion made of one of these is no lion.
MATERIALS = word_set("stone marble bronze plastic paper rubber wooden clay wax stuffed chocolate")
# A small elephant is no small animal.
RELATIVE_ADJECTIVES = word_set(
    """good bad skilful skillful talented small little tiny large big huge tall short fast slow
    light heavy cheap expensive long narrow wide high low strong weak quick careful careless poor
    great excellent terrible experienced skilled competent brilliant successful famous quiet loud
    thin thick deep shallow compact giant miniature affordable lightweight"""
)
RANKING = word_set("first second third last only next")
# These add nothing to what is claimed.
IDLE = word_set(
    """ever even really actually also then yet indeed certainly definitely obviously clearly surely
    undoubtedly currently still just however therefore thus anymore whatsoever please"""
)

PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beside between
    by during for from in inside into near of off on out over than through to under up with within
    without"""
)
CONDITIONALS = word_set("if whenever provided assuming supposing in_case as_long_as")
# Clauses after these are not claimed to be true.
UNASSERTED = CONDITIONALS | word_set(
    "unless whether whether_or_not until as_if so_that only_if even_if"
)
SUBORDINATORS = UNASSERTED | word_set(
    "because although though while whereas when since after before as once so where"
)
COMPOUND_WORDS = {
    **dict.fromkeys(
        word_set(
            """away_from next_to close_to in_front_of on_top_of out_of instead_of because_of
            rather_than according_to due_to such_as ahead_of prior_to far_from off_of inside_of
            outside_of except_for other_than apart_from aside_from save_for with_the_exception_of
            not_including in_case_of in_the_event_of in_the_case_of conditional_on contingent_on
            conditional_upon contingent_upon depending_on subject_to"""
        ),
        "preposition",
    ),
    **dict.fromkeys(
        word_set(
            """in_case as_long_as as_if so_that only_if even_if provided_that even_though as_soon_as
            so_long_as providing_that in_the_event_that on_condition_that on_the_condition_that
            only_when only_where except_when except_if except_where"""
        ),
        "subordinator",
    ),
    **dict.fromkeys(
        word_set("at_all of_course in_fact without_a_doubt not_only not_just not_merely as_well"),
        "idle",
    ),
    **dict.fromkeys(word_set("no_longer by_no_means"), "not"),
    **dict.fromkeys(word_set("each_other one_another no_one"), "noun"),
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
    **dict.fromkeys(
        word_set(
            """provided_that providing_that so_long_as in_the_event_that on_condition_that
            on_the_condition_that"""
        ),
        "if",
    ),
    **dict.fromkeys(word_set("only_when only_where"), "only if"),
    **dict.fromkeys(word_set("except_when except_if except_where"), "unless"),
    **dict.fromkeys(
        word_set(
            """except_for other_than apart_from aside_from save_for with_the_exception_of excluding
            excepting not_including"""
        ),
        EXCEPT,
    ),
    **dict.fromkeys(word_set("in_the_event_of in_the_case_of"), IN_CASE_OF),
    **dict.fromkeys(
        word_set("conditional_on contingent_on conditional_upon contingent_upon depending_on"),
        "subject to",
    ),
    "even though": "although",
    "though": "although",
    "one another": "each other",
}
BROADER_PREPOSITIONS = {
    "next to": word_set("near by"),
    "by": word_set("near"),
    "near": word_set("by"),
    "inside": word_set("in"),
    "within": word_set("in"),
    "into": word_set("in to"),
    "onto": word_set("on"),
    "under": word_set("below"),
    "out of": word_set("from"),
}
OPPOSITE_PREPOSITIONS = frozenset(
    frozenset(word_set(pair))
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
COLLECTIONS = word_set("group bunch herd flock pack crowd piece slice")
ANYBODY = word_set("person employee staff user member worker individual")
# WordNet calls these people, but they are as often firms.
FIRMS = word_set(
    """supplier provider employer insurer lender vendor contractor manufacturer publisher retailer
    operator carrier distributor developer customer client buyer seller owner partner"""
)
KINDS_OF = COLLECTIONS | word_set("kind sort type")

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
