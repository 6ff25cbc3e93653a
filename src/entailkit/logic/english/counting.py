"""The words that tell what to do with numbers: add, take away, share out or put in order."""

from __future__ import annotations

from entailkit.logic.english.bounds import words_of

# What each verb does to the stock of its subject, or of the place that it is said of.
GAINING = words_of("""
    buy purchase get receive find win earn gain collect gather pick add join come arrive make bake
    grow plant build hire recruit acquire borrow take catch save deposit put bring produce open
    steal enrol enroll admit import upload
""")
LOSING = words_of("""
    lose spend eat drink use sell give lend donate pay throw remove delete break pop destroy leave
    die quit resign retire withdraw cancel recall close fire dismiss waste consume discard return
    send hand ship export leak cut burn kill fail reject refund
""")
# With these, one party's gain is another's loss.
TRANSFERRING = words_of("give lend sell pay send hand donate buy borrow take steal get receive")
GOING = words_of("away off out")
RISING = words_of("rise increase grow climb jump raise gain soar surge up expand extend boost add")
FALLING = words_of(
    "fall decrease drop decline cut reduce lower shrink slip plunge down discount off"
)
TOTALS = words_of("total altogether together combined combine overall sum all both")
REMAINDERS = words_of("left leave remain remaining now still rest then")
DIFFERENCES = words_of("than difference gap extra margin")
SHARING = words_of("each every per apiece equally evenly average divide split share")
JOINTLY = words_of("between combined together altogether total jointly")
EVENLY = words_of("equal equally evenly same average per")
CHANGE_ROLES = words_of("by to from")
EXCEPTING = frozenset(
    ["except", "excluding", "other than", "apart from", "except for", "except on"]
)
DENIALS = words_of("not n't no never neither nor none nobody nothing without cannot")
HEDGES = words_of("""
    if unless may might could would should allegedly reportedly allege claim expect plan hope
    propose predict forecast estimate target aim want deny except
""")
CONDITIONS = words_of("if unless when whenever all every each any")
# What is so "before May" is so at every time before May, and not just at one.
THROUGHOUT = words_of("""
    may can allow permit prohibit forbid ban accept valid invalid available unavailable eligible
    free open closed shut cover apply refundable
""")
DEICTICS = words_of("last next this previous yesterday today tomorrow")
LASTING = words_of("live last take spend run serve")
FORMERLY = words_of("before previous previously earlier originally from")
PERMISSIONS = words_of("may can could allow permit")
STARTS = words_of("""
    start begin commence open depart leave become join found bear launch enter arrive take elect
    appoint hire establish marry move from
""")
ENDS = words_of("""
    end finish until till close reach arrive leave die retire graduate complete stop resign return
    expire dissolve conclude divorce
""")
# "After 90 days" with one of these is a term that runs out, and so is no mere lower bound.
LAPSING = words_of("expire lapse time lock delete terminate renew reset purge remove suspend")
# 1 if what stands before the word has the greater number or the later time, else -1.
TIME_ORDER = {"before": -1, "earlier": -1, "prior": -1, "predate": -1, "precede": -1}
TIME_ORDER |= {"after": 1, "later": 1}
# After a length of time, these set one event so long after or before another.
SHIFTS = dict.fromkeys(words_of("later after afterwards afterward late"), 1)
SHIFTS |= dict.fromkeys(words_of("earlier before previously early"), -1)
SIZE_ORDER = dict.fromkeys(
    words_of("more greater larger bigger higher longer taller heavier wider deeper older"), 1
) | dict.fromkeys(words_of("less fewer smaller lower shorter lighter cheaper younger"), -1)
