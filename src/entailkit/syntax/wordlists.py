"""The lists of words and tag names by which a text is cut and re-cased before it is parsed."""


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
