"""The lists of words and tag names by which a text is cut, re-cased and known for English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BLOCK_TAGS = _words(
    "p div br hr ul ol li dl dt dd table caption thead tbody tfoot tr td th html body main "
    "section article header footer h1 h2 h3 h4 h5 h6"
)
INLINE_TAGS = _words("a b i u em strong span mark font code abbr wbr")
# Other short words in capitals are more often names: US, IT, WHO, AIDS.
SHORT_SHOUTS = _words(
    "no not nor none must may can will need do does did is are was were be has have had all any "
    "each some both only most few more less than and or but if when the ever very also free over "
    "at of to"
)
# No sentence ends in one of these.
DANGLING = _words(
    "a an the of to for from with without by at into than as and or nor but that which whose if "
    "unless except until when whether because although not never neither every any its their our "
    "your is are was were be been has have had shall must cannot should would could said says "
    "only"
)
# Some sentences do.
OFTEN_DANGLING = _words(
    "no in on under over about before after within between may can will do does did all each some "
    "his her my this these those who"
)
CONTINUING = _words(
    "unless if except excluding provided only until when where while but and or nor not without "
    "subject other than that which who of to"
)
OPENING = _words(
    "the a an this these those it we you he she they there all no each every if in our"
)
HEADING_TAGS = _words("h1 h2 h3 h4 h5 h6")

ENGLISH_FUNCTION_WORDS = _words(
    "the and of that with are were been not this these those which who what from have had by or "
    "it its they their there he she his you your we our at must shall should would could can "
    "cannot than but if when unless about into does did"
)
# English words that are also among the commonest in another language.
SHARED_WORDS = _words(
    "a i o in is was an on no me do as so am to den die son sin con per come men met hat war man "
    "care pour"
)
NAME_PARTICLES = _words(
    "de du des la le les el los las der den van von da di del della dos das al y il ter ten"
)
# Very frequent in their language, and not words of English.
FOREIGN_WORDS = _words(
    # French
    "le la les un une des du de et est sont était ont été être je tu il elle nous vous ils elles "
    "ne pas que qui qu dans sur avec ce cette ces au aux à où mais ou très sa ses mon mes leur "
    "tous tout suis fait peut doit aucun rien en se "
    # Spanish, Portuguese and Catalan
    "el los las una unos unas es está están del al por para como pero muy hay yo él ella su sus "
    "mi este esta esto eso tiene tengo fue ser estoy todos nada puede y é um uma os da das dos "
    "não são em na nas nos com ao eu ele ela você foi tem mais muito els amb és "
    # Italian and Romanian
    "gli lo è sono di della delle nel nella sul sulla che ha hanno ho io lui questo questa molto "
    "anche più e si și în cu pe nu sunt "
    # German
    "der das dem ein eine einen einem einer ist sind nicht kein keine und oder ich er sie wir ihr "
    "auf für von zu zum zur im ins bei nach aus wird werden wurde haben habe hast sich auch sehr "
    "muss darf kann alle mit wie heute "
    # Dutch and Scandinavian
    "het een van niet zijn ik hij zij wij op voor naar geen heeft ook och är inte jag det att ett "
    "på og ikke jeg av af har som til "
    # Polish, Czech and their neighbours
    "jest nie się są że jak jestem w z jsem jsou není se ve od po ali ili "
    # Finnish, Estonian, Hungarian and Turkish
    "ja ei ovat oli että minä hän se az egy nem és hogy bir bu için değil çok ile "
    # Indonesian, Tagalog, Swahili and Vietnamese
    "yang dan tidak ini itu saya adalah dengan untuk sedang ke ang mga ng ay ako kwa ni wa katika "
    "là của và không tôi"
)
