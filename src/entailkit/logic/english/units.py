"""The names of units, and their sizes."""

from __future__ import annotations

from fractions import Fraction

from entailkit.logic.calculus.units import Unit
from entailkit.logic.english.bounds import words_of

NUMBER, PERCENT, TIME, LENGTH, SPEED = "number", "percent", "time", "length", "speed"

# Each line is: sizes, the likeliest first | names | family and multiple, if the size is vague.
# A name that ends in + also has a plural in s. One with a capital is read only in that case.
_TABLES = {
    PERCENT: "1 | %, percent, per cent, pct, pc",
    "percentage points": """1 | percentage point+, percent point+, % point+, pp
        1/100 | basis point+, bp""",
    "times": "1 | times, time",
    TIME: """1e-9 | nanosecond+, ns
        1e-6 | microsecond+, µs, μs
        1e-3 | millisecond+, ms, msec+
        1 | second+, sec+, s
        60 | minute+, min+
        3600 | hour+, hr+, h
        86400 | day+, calendar day+
        604800 | week+, wk+
        1209600 | fortnight+
        2592000 2419200 2678400 | month+, mo+ | month 1
        31536000 31622400 | year+, yr+, annum | month 12
        315360000 316224000 | decade+ | month 120
        3153600000 3162240000 | century, centuries | month 1200""",
    "calendar months": "1 | calendar month+",
    "calendar years": "1 | calendar year+",
    "business days": "1 | business day+, working day+, work day+, workday+",
    "business hours": "1 | business hour+, working hour+",
    LENGTH: """1e-9 | nanometre+, nanometer+, nm
        1e-6 | micrometre+, micrometer+, micron+, µm, μm
        1e-3 | millimetre+, millimeter+, mm
        1e-2 | centimetre+, centimeter+, cm
        1 | metre+, meter+
        1000 | kilometre+, kilometer+, km+
        0.0254 | inch, inches
        0.3048 | foot, feet, ft
        0.9144 | yard+, yd+
        1609.344 | mile+, mi
        1852 | nautical mile+""",
    "area": """10000 | hectare+, ha
        4046.8564224 | acre+""",
    "mass": """1e-6 | microgram+, mcg, µg, μg, ug
        1e-3 | milligram+, mg
        1 | gram+, gramme+, g
        1000 | kilogram+, kilogramme+, kilo+, kg+
        1e6 | tonne+, metric ton+, metric tonne+
        453.59237 | lb+ | pound 16
        28.349523125 31.1034768 | ounce+, oz | pound 1
        907184.74 1e6 1016046.9088 | ton+""",
    "volume": """1e-3 | millilitre+, milliliter+, ml, cc
        1e-2 | centilitre+, centiliter+, cl
        1e-1 | decilitre+, deciliter+, dl
        1 | litre+, liter+, l
        0.0295735295625 0.0284130625 | fluid ounce+, fl oz
        0.473176473 0.56826125 | pint+ | gallon 1
        0.946352946 1.1365225 | quart+ | gallon 2
        3.785411784 4.54609 | gallon+, gal | gallon 8""",
    "data": """1 | bit+
        8 | byte+
        8e3 8192 | kilobyte+, KB, kB
        8e6 8388608 | megabyte+, MB
        8e9 8589934592 | gigabyte+, GB
        8e12 8796093022208 | terabyte+, TB
        8e15 9007199254740992 | petabyte+, PB
        8192 | kibibyte+, kib
        8388608 | mebibyte+, mib
        8589934592 | gibibyte+, gib
        8796093022208 | tebibyte+, tib
        1e3 1024 | kilobit+, kbit+, Kb
        1e6 1048576 | megabit+, mbit+, Mb
        1e9 1073741824 | gigabit+, gbit+, Gb
        8e3 1e3 8192 | kb
        8e6 1e6 8388608 | mb
        8e9 1e9 8589934592 | gb
        8e12 1e12 8796093022208 | tb""",
    "data rate": """1e3 1024 | kbps
        1e6 1048576 | mbps
        1e9 1073741824 | gbps
        8e3 8192 | KBps, kBps
        8e6 8388608 | MBps
        8e9 8589934592 | GBps""",
    SPEED: """5/18 | kph, kmph, kmh
        0.44704 | mph
        463/900 | knot+""",
    "power": """1 | watt+, W
        1e3 | kilowatt+, kw
        1e6 | megawatt+, MW
        1e9 | gigawatt+, gw""",
    "energy": """1 | joule+
        1e3 | kilojoule+, kj
        3600 | watt hour+, wh
        3.6e6 | kilowatt hour+, kwh
        3.6e9 | megawatt hour+, MWh""",
    "frequency": """1 | hertz, hz
        1e3 | kilohertz, khz
        1e6 | megahertz, mhz
        1e9 | gigahertz, ghz""",
    "voltage": """1 | volt+, V
        1e3 | kilovolt+, kv""",
    "pressure": """1 | pascal+, Pa
        1e2 | hpa, millibar+, mbar
        1e3 | kilopascal+, kpa
        1e5 | bar
        6894.757 6894.758 | psi
        133.322 133.323 | mmhg, mm hg""",
    "dollars": """1 | $, dollar+, usd, us $, us dollar+
        1/100 | cent+, ¢""",
    "euros": "1 | €, euro+, eur",
    "sterling": """1 | £, gbp, pound sterling, pounds sterling
        1/100 | pence""",
    "yen": "1 | yen, jpy",
    "yuan": "1 | yuan, cny, rmb",
    "yen or yuan": "1 | ¥",
    "rupees": "1 | ₹, rupee+, inr, rs",
    "Swiss francs": "1 | chf, swiss franc+",
    "Canadian dollars": "1 | cad, c $, ca $, canadian dollar+",
    "Australian dollars": "1 | aud, A $, au $, australian dollar+",
}
CURRENCIES = frozenset(list(_TABLES)[list(_TABLES).index("dollars") :])
_TEMPERATURES = {"celsius centigrade c": ("1", "273.15"), "fahrenheit f": ("5/9", "45967/180")}


def _read_tables() -> dict[tuple[str, ...], Unit]:
    units = {}
    for dimension, table in _TABLES.items():
        for line in table.splitlines():
            sizes, names, *kin = line.split("|")
            family, multiple = kin[0].split() if kin else (names.split(",")[0].strip(), "1")
            unit = Unit("", dimension, tuple(map(Fraction, sizes.split())), family)
            for name in map(str.strip, names.split(",")):
                for form in (name[:-1], name[:-1] + "s") if name.endswith("+") else (name,):
                    units[*form.split(),] = unit._replace(name=form, multiple=Fraction(multiple))
    for names, (size, offset) in _TEMPERATURES.items():
        name = f"°{names[-1].upper()}"
        unit = Unit(name, "temperature", (Fraction(size),), name, offset=Fraction(offset))
        for word in names.split():
            units |= {(degree, word): unit for degree in ("°", "º", "degree", "degrees", "deg")}
            units[word if len(word) > 1 else word.upper(),] = unit
    units["℃",], units["℉",] = units["C",], units["F",]
    units["kelvin",] = Unit("kelvin", "temperature", family="kelvin")
    return units


def _of_several_senses(names: str, *senses: str) -> dict[tuple[str, ...], Unit]:
    first = names.split()[0]
    unit = Unit(first, first, family=first, senses=tuple(UNITS[sense,] for sense in senses))
    return {(name,): unit for name in names.split()}


UNITS = _read_tables()
UNITS |= _of_several_senses("pounds pound", "lb", "£")
UNITS |= _of_several_senses("m", "metres", "minutes")
UNITS |= _of_several_senses("degrees degree deg ° º", "C", "F")
NO_UNIT = Unit("", NUMBER)

# Words that settle which sense of "pound" or "m" a sentence means.
SENSE_CUES = {
    "mass": words_of("weigh weight heavy heavier mass"),
    "sterling": words_of("cost pay price fee fine salary worth spend earn charge"),
    LENGTH: words_of("""long wide tall high deep thick length width height depth distance diameter
        radius
        altitude away apart longer wider taller deeper"""),
}
POWERS_BEFORE = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
POWERS_AFTER = {"²": 2, "2": 2, "³": 3, "3": 3}
RATE_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
RATE_ADVERBS |= {"yearly": "year", "annually": "year"}
