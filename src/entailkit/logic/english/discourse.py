"""Words that tell how a clause is meant: as a condition, a report or a retraction."""

from __future__ import annotations

from entailkit.logic.english.vocabulary import HEDGES, UNASSERTED, word_set

# In a rule, the phrase after one of these says when the rule applies.
CONDITIONING = word_set("in_case_of subject_to until except")
CONDITIONING_A_MODAL = CONDITIONING | word_set("after when once where while during without")
CONDITION_MARKS = (UNASSERTED - word_set("whether whether_or_not as_if so_that even_if")).union(
    CONDITIONING
)
# What one needs before one may: "with the landlord's consent".
PRECONDITIONS = word_set(
    """consent permission approval agreement authorisation authorization notice permit licence
    license receipt prescription proof request cause"""
)
# After a permission, a sentence with one of these may hold only for whoever uses it.
PRICES = word_set("penalty fee charge fine surcharge cost forfeit lose pay owe refund")
# Between a noun and its bound: "gifts worth more than £25".
MEASURED_AS = word_set("aged worth costing weighing totalling totaling lasting")
COMPARED_AS = word_set("longer shorter larger smaller bigger")
# A claim with one of these has a reservation of its own.
QUALIFYING = HEDGES | word_set(
    """sometimes certain some depend conditional condition case circumstance possible able allow
    permit option right chance whether risk"""
)
# Of what a rule's object is said, it is said of all such: "applies to orders over $50".
APPLYING = word_set("apply available open free require cover exclude waive charge eligible")

# Whoever uses these does not vouch for what is reported.
DISTANCING = word_set(
    """allege claim insist assert contend argue maintain deny accuse suspect believe think rumor
    rumour speculate fear hope purport allegation accusation suspicion belief allegedly supposedly
    purportedly according_to"""
)
PARTIES = word_set(
    """plaintiff defendant prosecutor prosecution claimant complaint lawsuit critic rumor rumour
    legend accuser opposition indictment"""
)
REPORTING = DISTANCING | word_set("say tell write report state suggest testify reportedly")
NEGATIVE_OPENERS = word_set("at_no_time under_no_circumstances in_no_event in_no_case")
# As labels before a colon.
FALSE_LABELS = word_set("myth false misconception wrong incorrect untrue falsehood")
HEARSAY_LABELS = word_set(
    """claim rumor rumour allegation hypothesis question assumption proposal draft opinion
    prediction goal todo unverified unconfirmed example"""
)
# These pass judgement on the whole of their record.
JUDGING_LABELS = word_set(
    "verdict rating confirmed verified certainty likelihood eligibility status category currency"
)
YES, NO = word_set("yes true ✅ ✔ ✓ ☑"), word_set("no false ❌ ✗ ✘ ✖")
# What a tick beside a feature says of it.
TICKED = word_set("available supported included offered provided enabled")
# "That is false" takes back the sentence before it.
RETRACTIONS = word_set("false untrue wrong incorrect myth lie")
MISTAKEN = RETRACTIONS | word_set("falsely wrongly mistakenly incorrectly erroneously pretend")
ENDORSEMENTS = word_set("true correct so case")
# A finding is stated by one of these, and so clashes with one that was ruled out.
FINDING = word_set("be have show confirm reveal find detect diagnose suffer indicate")

# As verbs, these set a scene that is not real, and the next sentence may describe it.
STAGING = word_set(
    """model emulate rehearse posit postulate hypothesize hypothesise envisage envision picture
    depict portray"""
)
# A neighbouring sentence or clause with one of these may limit or take back a statement.
UNSETTLING = (REPORTING | HEDGES | RETRACTIONS | FALSE_LABELS | HEARSAY_LABELS).union(
    word_set(
        """except exception exempt exemption exclude exclusion unless however but although instead
        otherwise nevertheless notwithstanding subject_to apply only correction correct retract
        withdraw revoke repeal supersede override amend cancel void waive suspend outdated obsolete
        alternative alternatively option choice either outcome scenario possible excuse
        abolish acceptable suffice sufficient repeat thousand million billion
        revise restate reverse revive later collapse end would simulate drill novel legend delusion
        simulation hypothetical fictional fictitious counterfactual assumption projection
        hoax satire sometimes occasionally
        debunk disprove refute dispute idea theory notion
        mistake error true follow following above below foregoing previous suppose imagine assume
        pretend dream story fiction joke kid actually longer no_longer anymore"""
    )
)
