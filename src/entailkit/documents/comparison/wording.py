"""The words of rules and contracts, as data."""

from __future__ import annotations

from entailkit.documents.formats.sentences import word_set


def _groups(listing: str) -> dict[tuple[str, ...], str]:
    """Each phrase of a group, as its words, with the group's first phrase."""
    groups = [[phrase.split() for phrase in group.split(",")] for group in listing.split(";")]
    return {tuple(phrase): " ".join(group[0]) for group in groups for phrase in group}


# Wordings that say the same in a rule, whatever their class.
ALIKE = _groups(
    """if, when, whenever, in the event that, in the event of, in case of, in the case of, in case,
    provided that, providing that, on condition that, on the condition that, as long as, so long as,
    in cases where; except, unless, except for, except where, except when, except if, except that,
    other than, apart from, save for, save as, except as, excluding, with the exception of; before,
    prior to, in advance of, ahead of; after, subsequent to; until, till; while, whilst; during, in
    the course of, throughout; on, upon; to, in order to, so as to; outside, outside of; about,
    regarding, concerning, relating to, with respect to, in relation to, with regard to; by, via, by
    means of, by way of; because, because of, due to, owing to, as a result of; and, as well as,
    together with, along with; or, and / or; only, solely, exclusively; according to, in accordance
    with, pursuant to, in line with, in compliance with; including, such as, including but not
    limited to, including without limitation; always, at all times, at any time, under any
    circumstances, in any circumstances, in all cases, for any reason, without exception, ever,
    whatever, regardless of, in every case; written, in writing; free, free of charge, at no cost,
    at no charge, without charge, for free; immediately, at once, straight away, right away;
    promptly, without delay; prior, in advance, beforehand; arrears, in arrears; automatically,
    automatic; onsite, on site, on - site; offsite, off site, off - site; remotely, remote; email, e
    - mail; indefinitely, forever; employee, staff, staff member, member of staff, personnel;
    doctor, physician; administrator, admin; buyer, purchaser; child, children; person, people,
    individual; keep, retain, preserve, retention; delete, erase, purge, deletion; buy, purchase;
    notify, inform, notification; start, begin, commence; end, finish, cease; use, utilise, utilize;
    give, provide, supply, furnish; get, obtain, receive; send, transmit; pay, payment; perform,
    carry out, conduct; complete, completion; show, display; help, assist; ask, request; check,
    verify; repair, fix; respond, reply, response; store, storage; warrant, warranty; choose,
    select; stay, remain; approve, approval; permission, consent; submit, hand in, submission;
    reimburse, reimbursement; return, give back, hand back; refund, pay back; login, log in, sign
    in, log on; logout, log out, sign out, log off; backup, back up; expire, time out, expiry,
    expiration; comply, comply with, abide by, adhere to; deliver, delivery; renew, renewal;
    disclose, reveal, disclosure, divulge; have, contain; reject, refuse, decline; medicine,
    medication; fee, charge; car, automobile; phone, telephone; photo, photograph; additional,
    extra; sufficient, enough; maximum, max; minimum, min; organisation, organization; licence,
    license"""
)
# Wordings that often stand for one another, though too loosely to call two statements the same.
AKIN = _groups(
    """supplier, vendor, provider, seller; customer, client, buyer; guest, visitor; tenant,
    resident, occupant; employee, worker; colleague, coworker; company, employer, firm; photo,
    picture, image; video, footage, recording; uptime, availability; old, previous, former; late,
    overdue; failed, unsuccessful; pet, animal; rental, hire; keep, store, save, archive; fee, cost,
    price; change, alter, modify, amend, edit; approve, permission, authorise, authorize; share,
    disclose"""
)
IDLE = _groups(
    """the, this, these, those, that, which, who, whom, whose, it, its, they, them, their, there,
    also, hereby, please, then, still, strictly, additionally, furthermore, moreover, in addition,
    he or she, his or her, him or her, his / her, a period of, a total of, 's, ', be, do"""
)
DETERMINERS = {"a": "a", "an": "a", "any": "any"} | dict.fromkeys(("all", "each", "every"), "all")
CONDITIONS = word_set("if where while once whether")
EXCEPTIONS = word_set("except")
# Links that a rewording may drop or exchange. The others change the meaning.
WEAK_LINKS = word_set("of to for in on at by with from as into about through during")
LIKE_LINKS = [word_set(pair) for pair in ("in at", "on at", "in during", "in into", "to into")]
STRONG_LINKS = CONDITIONS | word_set(
    """except before after until since without within outside inside above below over under
    between against beyond per near and or nor but because including than across behind off"""
)
OPERATORS = word_set(
    """not no never none neither nothing nobody only some most few many both several more less
    fewer least other another same either"""
)
HEDGES = word_set(
    """normally generally usually typically ordinarily try attempt endeavour endeavor aim strive
    effort possible practicable feasible reasonable reasonably approximately ideally"""
)
# What a rewording adds or drops without saying more.
LIGHT = {
    "v": word_set(
        "have make give get take perform ensure occur happen undergo go put set last run age hold"
    ),
    "n": word_set("place length age time date period amount number receipt"),
    "a": word_set("sure due aged"),
}
PARTIES = word_set(
    """i we us our you your he him his she her party vendor supplier provider processor controller
    licensor licensee recipient discloser carrier company employer client customer user operator
    contractor subcontractor tenant landlord owner admin system server service team hr anyone
    everyone driver"""
)
# Parties that may take in any other.
ANYBODY = word_set("anyone everyone party person employee user one system")
# What falls to one party alone.
ALLOTTING = word_set(
    "pay bear own ownership property belong responsibility responsible expense fee"
)
# The second of each pair is the denial of the first.
OPPOSITES = _groups(
    """keep, delete, destroy, discard, dispose, shred, wipe, remove; accept, reject; allow, block,
    deny, prevent, prohibit, forbid; permit, bar; include, exclude, omit; enable, disable; open,
    closed, close, shut; show, hide, mask, conceal; public, private; encrypt, plaintext, cleartext;
    automatically, manually, manual; pay, free, unpaid; stay, leave, depart; prior, arrears;
    indoors, outdoors; confidential, disclose; onsite, offsite; valid, void"""
)
# A thing is one of each set, and so none of the others.
RIVALS = (
    word_set("euro dollar sterling pound yen franc"),
    word_set("red orange yellow green blue purple black white grey gray brown"),
    word_set("north south east west"),
    word_set("english french german spanish italian chinese japanese"),
)
KINDS = {
    "file": word_set("image photo picture video document attachment spreadsheet pdf"),
    "device": word_set("laptop phone smartphone tablet computer camera"),
    "data": word_set("record"),
    "employee": word_set("manager supervisor"),
    "user": word_set("administrator guest"),
    "day": word_set("weekday"),
    "pet": word_set("dog cat"),
    "alcohol": word_set("beer wine"),
    "vehicle": word_set("forklift"),
}
REFERENCES = word_set(
    "section clause paragraph article rule item requirement schedule appendix annex exhibit §"
)
# Headings that name a topic, and so cannot confine a statement to some cases.
TOPICS = word_set(
    """general requirement rule policy term condition provision section part chapter article clause
    agreement contract handbook manual specification introduction overview summary miscellaneous
    other additional security privacy safety performance operation payment fee access data
    retention storage backup logging authentication password account functional compliance
    confidentiality termination notice maintenance support leave conduct obligation statement
    description text"""
)
# Headings that end in these, or are these with a label, name one case among several.
CASES = word_set(
    """plan tier edition model zone site region environment mode phase class type grade level ward
    office building version branch membership package area room line unit account shift season"""
)
