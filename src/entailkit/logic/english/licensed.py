"""The words for which a step is known to be safe. A step with any other word is no sure proof."""

from __future__ import annotations

from entailkit.logic.english.kinds import COLOURS
from entailkit.logic.english.vocabulary import (
    DOWNWARD_WITH_OBJECT,
    FALLING,
    INTENSIONAL,
    RISING,
    word_set,
)

# Whatever is "ADJECTIVE NOUN" is a NOUN.
SUBSECTIVE = COLOURS | word_set(
    """young old elderly new modern ancient small little tiny large big huge tall short long wide
    narrow heavy thin thick fat round square warm cold hot wet dry clean dirty fresh ripe raw sweet
    happy sad angry tired hungry sick healthy rich poor busy quiet loud noisy friendly polite kind
    brave clever careful beautiful pretty ugly good excellent strong fast slow cheap expensive
    male female blond blonde senior junior experienced qualified skilled local foreign domestic
    international rural urban private public personal confidential sensitive written signed valid
    authentic genuine original serious severe minor major urgent detailed annual monthly weekly
    daily temporary permanent full_time part_time electric digital external internal commercial
    residential medical legal financial american british french german italian spanish
    irish chinese japanese indian european african asian canadian mild chronic acute lengthy wooden
    rusty"""
)
POSTS = word_set(
    """kitchen office warehouse factory night day admin sales security cleaning delivery hospital
    school bank hotel airline retail site field"""
)
# How or when a thing was done, and not whether.
ADVERBS = word_set(
    """quickly slowly loudly quietly carefully happily sadly angrily calmly gently eagerly politely
    rapidly suddenly immediately promptly sharply steadily successfully deliberately unanimously
    safely securely yesterday today recently outside indoors outdoors early late"""
)
# These may stay while other words change.
NEUTRAL_ADVERBS = word_set("free here there home away abroad daily weekly monthly annually now")
# These say where or when, if a place, a thing or a time follows.
SETTINGS = word_set("in on at near inside outside behind beside next_to under during before after")
# WordNet calls these things or places, but what happens in them may not have happened.
UNREAL_PLACES = word_set(
    """dream film movie picture painting photograph drawing play book novel game video model
    simulator simulation paper print advertisement cartoon part place case stage screen"""
)
# These sum up a period or a place. What rose in May, or won in Texas, need not have overall.
SUMMING_UP = RISING.union(
    FALLING,
    word_set(
        """double triple halve improve worsen climb jump win lose fail pass succeed work lead
        remain stay keep rank finish top dominate profit loss surplus deficit contract beat
        achieve expand target expectation quota"""
    ),
)
# Their object is upward even if it is a bare plural or a mass noun.
EXTENSIONAL = word_set(
    """have own hold contain carry wear eat drink buy sell find see hear meet take receive bring
    make build write read use keep send play ride open break wash cook paint visit hire sign
    submit pay copy share store steal chase"""
)
# What these do to a thing of one kind, they need not do to the wider kind, nor to a narrower.
OPAQUE = DOWNWARD_WITH_OBJECT.union(
    INTENSIONAL,
    word_set(
        """omit exclude exempt escape evade dodge eliminate waive forgo skip spare miss forget
        oppose resist reject decline block bar outlaw withhold stop halt end abolish ignore
        overlook neglect dislike hate prefer favour favor survive withstand avert preclude
        protect guard shield save free abstain refrain resemble become limit restrict replace"""
    ),
)
# In "must VERB a thing", these ask for one such thing. Others may speak of every one there is.
POSSESSING = word_set("have own hold contain include carry wear bring")
SUPPLYING = POSSESSING | word_set(
    "submit provide supply obtain buy pay make write send give display show present use receive"
)
# After these, a place is where the subject is, and no condition.
STAYING = word_set("be live sit stand lie stay remain")
# "Gloves must be worn" and "fees may apply" ask for some gloves and fees, and not for all.
BRINGING_ABOUT = word_set("wear provide supply install impose occur exist arise happen")
PRESENCE = word_set("present available")
# These may be read either way: "refunds may be given", "managers must approve it".
PERHAPS_OF_SOME = BRINGING_ABOUT | word_set(
    """apply make give use fit leave offer issue grant take hold keep maintain create produce
    prepare send obtain employ appoint add place put post display carry bring include attach"""
)
ONE_SUFFICES = word_set(
    """approve authorise authorize review inspect witness supervise accompany perform administer
    conduct chair lead operate meeting election hearing
    elect appoint dissolve remove dismiss ratify repair install replace fix build mark"""
)
# These say what several things come to together.
TOTALLING = word_set("total sum add amount combine average")
# With a deadline, these are owed in any case. Nobody who "must appeal by Friday" has to appeal.
OWED = word_set(
    """pay refund repay deliver notify inform report submit respond reply provide complete repair
    finish delete"""
)
# With one of these, a time is no deadline: "must accept returns within 30 days".
WINDOWED = word_set(
    """accept allow permit honour honor cover ignore use charge support waive free quiet arrival
    departure expiry expiration"""
)
# A bare amount that one must do these to is often the least: "must have 3 years of experience".
ATTAINING = word_set("have contain include score cover hold achieve attain reach")
WHOLE = word_set("all every each full whole entire")
# A bound after one of these says how far a thing can go, and not where it is.
COPING = word_set("support handle withstand tolerate accommodate operate function work run")
# The value of one of these may itself be a bound: "the pass mark is 70 or more".
STANDARDS = word_set(
    "range score mark age threshold limit cutoff criterion requirement standard target norm window"
)
# Beside these, a day or a week has fewer hours, or a number of years is rounded down.
UNEVEN_TIME = word_set("work job shift overtime leave holiday vacation effort old age aged")
# These fill some hours of a day, and some days of a week.
SESSIONS = word_set(
    """working workshop course training class seminar conference hearing trial meeting school
    study internship placement therapy radiotherapy treatment experience allowance entitlement
    labour labor community project task"""
)
# With one of these, degrees are a point on the scale, unless the subject is one of the `SPANS`.
DEGREES = word_set("temperature fever point setpoint water air at to above below between reach")
SPANS = word_set("range span band interval window excess change step increment")
# A minus sign after one of these may add nothing: "a loss of -$5 million".
SHORTFALLS = FALLING | word_set("loss lose deficit discount shortfall debt reduction cut refund")
# The units that a bare figure for one of these may be in.
UNSPOKEN_UNITS = {
    word: [tuple(pair.split("/")) for pair in pairs.split()]
    for words, pairs in {
        "temperature temp fever setpoint": "C/F",
        "weight weigh mass": "kg/lb",
        "height length width depth distance altitude": "cm/inch metre/foot km/mile",
        "speed": "kph/mph",
    }.items()
    for word in words.split()
}
DIRECTIONS = word_set(
    """long wide high tall deep thick across around diagonally length width height depth thickness
    diameter radius circumference distance"""
)
# The figure of one of these is often given in thousands, with no word of it.
SCALED = word_set("count platelet level load titre titer")
# Beside one of these, "$" may not be the US dollar.
OTHER_DOLLARS = word_set(
    "canada canadian cad australia australian aud zealand nzd singapore sgd kong hkd currency"
)
RANKS = word_set("rank ranking priority position place tier severity seed")
# The value of one of these may itself be a range.
ESTIMATES = word_set("guidance forecast estimate outlook projection penalty sentence bracket band")
# What holds so, need not hold throughout.
PASSING = word_set(
    "once briefly temporarily previously formerly earlier later occasionally often frequently"
)
# With one of these, another amount or state may be a second case.
RECURRING = word_set("also another again too additional further sometimes times")
PERIODIC = word_set(
    """daily weekly monthly quarterly annual yearly rent interest instalment installment premium
    dividend"""
)
# In the plural these may name a sum: "sales must exceed $1 million".
AGGREGATES = word_set(
    """sale revenue reserve earning profit loss cost expense expenditure fee payment donation
    contribution receipt asset liability saving emission export import reserves earnings"""
)
# With no modal, these say what a rule does to each case: "orders over $50 ship free".
RULING = word_set(
    """need require qualify incur attract get receive pay ship travel go carry trigger enter count
    free eligible exempt subject liable entitled refundable taxable welcome valid invalid void"""
)
# What is said of the object of one of these prepositions is said of that thing itself.
TRANSPARENT_PREPOSITIONS = SETTINGS | word_set("with from to by into onto through across without")
# These bounds may also be prepositions, and say when: "must sound above 80 °C".
THRESHOLDS = word_set("above below over under beyond")
# A number after one of these measures the subject, and so has one value.
MEASURING = word_set(
    """be have contain consist weigh cost last measure total hold carry equal seat span rise fall
    increase decrease grow drop decline climb jump earn charge amount"""
)
# Three figures before one of these may be its name: "404 errors", "737 jets".
CODED = word_set(
    """error response status code redirect page call operator dispatcher jet aircraft plane airliner
    plan account form engine model series number race"""
)
# Before one of these, or before people, "5K" and "3M" are numbers and no names.
TALLIED = word_set(
    """unit copy share download view visit request record row token parameter word transaction
    order message event item job home vehicle subscriber"""
)
# The things listed after these do not take part one by one.
COLLECTIVE = word_set("mix combine compare merge connect link swap confuse be separate join equal")
# With a list for their subject, these hold between its members.
RECIPROCAL = word_set(
    """match meet agree disagree differ overlap conflict collide merge marry divorce coincide
    interact compete cooperate collaborate communicate correspond correlate relate related connect
    link similar different identical alike equal equivalent compatible incompatible consistent
    inconsistent separate distinct"""
)
# What is not done so is often one of several: "did not meet a deadline".
FULFILLING = word_set("meet comply follow honour honor satisfy fulfil fulfill obey observe deliver")
FACTIVES = word_set("know realise realize discover notice regret aware unaware")
# Whether the deed after each was done.
IMPLICATIVES = {"manage": True, "fail": False, "neglect": False}
# Under a negation these all mean "any".
NEGATED_DETERMINERS = word_set("a an any no")
# What is done at a price, a size or a setting is done at one.
VALUING = word_set(
    """pay receive get take require keep set value fix cap reduce raise cut employ own owe
    incur bear store maintain limit price sell"""
)
HOLDING = word_set("have contain employ")
# A thing has one of each of these.
ATTRIBUTES = word_set(
    """fee charge rate price cost penalty fine limit period length weight height width depth total
    term value salary rent deposit premium capacity population area interest dose speed"""
)
# A given thing does these once, or on one schedule.
MILESTONES = word_set(
    """commence begin start end launch sign publish release complete acquire retire resign graduate
    issue open close receive"""
)
INTRODUCING = word_set("introduce approve adopt legalise legalize debut premiere air appear")
# After one of these, a thing or a member is no longer there.
UNDOING = word_set(
    """suspend cancel close shut recall withdraw discontinue cease terminate expel dismiss fire
    resign retire quit leave expire"""
)
# "Respiratory depression" is not what "depression" means alone.
RENAMED_BY_SITE = word_set(
    "depression hypertension hypotension regurgitation arrest shock stroke angina migraine asthma"
)
# These take their sense from what was said before.
POINTING_BACK = word_set(
    """next later earlier same following previous subsequent afterwards thereafter other otherwise
    else result remaining rest"""
)
# One may do these twice to one thing, or to "the" thing of each year.
REPEATABLE = word_set("complete open close receive start begin")
# Even with a bare year, these may have been done in another too.
RECURRENT = word_set("close receive graduate acquire resign")
# One may do these to a rate or a price several times in a year.
ADJUSTING = word_set("raise cut reduce increase lower hike set fix cap")
# Each of these starts, ends or arrives once, where a road may close many times.
ONE_OFF = word_set(
    """lease tenancy contract agreement term trial study project programme program construction work
    war strike outbreak outage incident investigation inquiry employment warranty policy period deal
    sale merger acquisition transaction tender offer round letter notice application complaint claim
    order invoice parcel shipment report request audit survey"""
)
# Each of these comes again and again under one name.
SERIAL = word_set("newsletter bulletin magazine newspaper journal payment statement")
COMPLEMENTS = frozenset(
    frozenset(pair.split("/"))
    for pair in word_set(
        """open/closed alive/dead present/absent positive/negative enabled/disabled true/false
        guilty/innocent benign/malignant"""
    )
)
# Each of these names the other end of one scale: what is cheaper is less expensive.
# "Lighter" may be of colour, and "hotter" of spice.
SCALES = dict(
    pair.split("/")
    for pair in word_set(
        """young/old slow/fast low/high small/large narrow/wide thin/thick weak/strong shallow/deep
        cheap/expensive quiet/loud"""
    )
)
NEGATIVE_PREFIXES = ("non ", "non", "un", "in", "im", "il", "ir", "dis", "ab")

# Spellings that the calculus reads exactly.
DETERMINERS = word_set(
    "a an the all every each some no most many several few not_all not_every both neither"
)
OF_THE_SAME = word_set("both neither all_the not_all_the")
UNDER_NEGATION = word_set("a an any anyone anything the this that no my your his her its our their")
SAME_LINKS = (
    word_set(
        """if unless provided provided_that providing_that as_long_as so_long_as in_the_event_that
        on_condition_that on_the_condition_that should whenever"""
    ),
    word_set(
        """except except_for other_than apart_from aside_from save_for with_the_exception_of
        excluding"""
    ),
    word_set("in_case_of in_the_event_of"),
    word_set("before prior_to"),
    word_set("until till"),
)
# These add nothing to the claim, so they may come and go.
HARMLESS = word_set("actually indeed ever whatsoever in fact of course")
OPENERS = word_set("but however certainly")
# If one of these stands on both sides, words elsewhere in the sentence may still change.
INERT = word_set("there never also")
# In a simple sentence these only add to what is said, so a proof may start without them.
STRENGTHENING = word_set("never no_longer also still as_well at_all therefore thus")
# These say how far along a stretch, if a preposition follows: "late in the year".
ALONG = word_set("early late earlier later deep high low far")
SHADES = word_set("light dark deep pale bright dull rich soft warm cool hot")
# Determiners that keep their scope over a negation before them.
PARTICULAR = word_set("some certain several various particular specific")
SWEEPING = word_set("all every each most many few everyone everybody everything")
# With "after May", these may mean "ever after".
LASTING = word_set("remain stay keep avoid waive suspend ban bar prohibit forbid block withhold")
UNNAMED = PARTICULAR | {"a", "an"}
# What is true of one such piece of a thing may be false of another.
PIECES = word_set("part portion piece section subset fraction share proportion percentage sample")
# "If you wish" leaves it to the main clause to say what is wished.
WISHING = word_set("wish want like prefer choose ask request elect desire")
# "Read only" and "cash only" are names, so an "if" after them may be a plain one.
NAMED_WITH_ONLY = word_set(
    "read write view display audio video text cash card interest invite invitation online"
)
# What is said "in" or "for" one of these is said of some cases, and not of all.
SITUATING = word_set("to for from with in on at among during under")
UNSPECIFIED = UNNAMED | word_set("many a_few one places parts areas patches")
# Beside a word of `COMPUTING`, one of these may be a program and no person.
PROGRAM_ROLES = word_set(
    """worker consumer producer listener subscriber publisher manager supervisor agent client
    broker leader follower master slave parent child peer guest owner writer reader observer"""
)
COMPUTING = word_set(
    """crash restart reboot respawn spawn fork poll thread process queue job pod node cluster
    socket memory cpu cache timeout heartbeat partition container daemon exception deadlock"""
)
