"""The ways in which English obliges, permits and forbids."""

from __future__ import annotations

from entailkit.logic.calculus.modality import (
    ABILITY,
    DEONTIC,
    EPISTEMIC,
    MAY,
    MUST,
    SHOULD,
    Modality,
)
from entailkit.logic.english.vocabulary import word_set

AUXILIARIES = {
    "must": Modality(MUST, DEONTIC),
    "shall": Modality(MUST, DEONTIC),
    "should": Modality(SHOULD, DEONTIC),
    "may": Modality(MAY, DEONTIC),
    "might": Modality(MAY, EPISTEMIC),
    "can": Modality(MAY, ABILITY),
    "could": Modality(MAY, ABILITY),
}
FORCE_NAMES = {MUST: "must", SHOULD: "should", MAY: "may"}

# After "be": the force of each, and whether it negates what follows.
PARTICIPLES = {
    **dict.fromkeys(word_set("required obliged obligated mandatory compulsory"), (MUST, False)),
    **dict.fromkeys(word_set("obligatory necessary"), (MUST, False)),
    **dict.fromkeys(word_set("allowed permitted permissible entitled"), (MAY, False)),
    **dict.fromkeys(word_set("authorised authorized free"), (MAY, False)),
    **dict.fromkeys(word_set("prohibited forbidden banned barred disallowed"), (MUST, True)),
    **dict.fromkeys(word_set("optional voluntary"), (MAY, True)),
    **dict.fromkeys(word_set("advised recommended encouraged"), (SHOULD, False)),
}
# Without a verb after them these mean something else: "is free", "is entitled to a refund".
NEED_A_VERB = word_set("obliged obligated entitled authorised authorized free barred advised")
# "Approval is required to enter" does not say that approval must enter.
ALSO_OF_THINGS = word_set("required necessary")
PREREQUISITES = word_set(
    """password passcode signature key ticket passport visa card badge account subscription
    connection registration deposit payment majority quorum vote certificate token tool"""
)
# These tell of a need, which gives no leave.
NEEDS = ("need to", "needs to", "needed to", "had to")

# "May not" before these is a guess, since nobody can be forbidden them.
INVOLUNTARY = word_set(
    """be have know need want like feel realise realize understand notice respond recover survive
    see hear remember agree believe seem get receive qualify apply work happen"""
)
SUFFERING = word_set("cause experience develop suffer face find become die fail lose deteriorate")
# "May be delayed" is a warning, and no permission.
MISHAPS = word_set(
    "delay damage lose affect injure harm hurt interrupt disrupt corrupt expose mislead confuse"
)
# "May" before these tells of a risk.
WRONGS = word_set(
    """miss default fall forget breach violate infringe incur steal exceed overrun overheat crash
    leak late swallow choke inhale"""
)
# Nobody permits these anything: "an attacker may read the file".
WRONGDOERS = word_set(
    """attacker hacker cracker intruder adversary thief burglar criminal fraudster scammer spammer
    eavesdropper impostor imposter vandal terrorist enemy malicious unauthorised unauthorized
    unauthenticated hostile rogue dishonest careless competitor rival disgruntled former"""
)
# "May not" do one of these without one of the `CONSENTS` is a ban. "May not pay" is a warning.
DEALINGS = word_set(
    """sublet assign transfer subcontract delegate sell disclose share publish distribute copy
    reproduce use access enter leave park keep bring take remove install alter modify amend"""
)
CONSENTS = word_set("consent permission approval authorisation authorization")
# "Entitled to" gives a claim on another. "May" leaves that other free, and its denial forbids.
RIGHTS = word_set("entitled right")
# Before these it is a rule even where the subject is a thing.
SPECIFYING = word_set("contain include exceed weigh")
