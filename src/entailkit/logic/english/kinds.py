"""What everyday English takes for granted about kinds of things, and WordNet does not say."""

CONTINENTS = frozenset(["africa", "asia", "europe", "antarctica"])
COLOURS = frozenset(
    [
        "black",
        "white",
        "grey",
        "red",
        "orange",
        "yellow",
        "green",
        "blue",
        "purple",
        "pink",
        "brown",
    ]
)
ASLEEP = frozenset(["sleep", "nap", "doze"])
# The kinds right below these exclude each other. Below "person" they would not.
PARTITIONS = (
    *("vehicle", "furniture", "musical instrument", "edible fruit", "vegetable", "metal"),
    *("chromatic color", "day of the week", "gregorian calendar month"),
)
_REGIONS = ("european", "asian", "african", "north american", "south american")
# Two names under one of these groups name different things.
RIVALS = (
    [f"{region} country" for region in _REGIONS],
    ["city"],
    ["day of the week"],
    ["gregorian calendar month"],
)
