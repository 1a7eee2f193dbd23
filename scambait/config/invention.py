"""A life for a new persona, so that installations do not all tell the same story."""

from random import Random

_USUAL_ZONE = "Europe/London"
_TOWNS = {
    _USUAL_ZONE: ("Ludlow", "Hexham", "Devizes", "Louth", "Tavistock", "Skipton", "Beccles"),
    "Europe/Dublin": ("Nenagh", "Westport", "Clonmel", "Mallow"),
    "America/New_York": ("Marietta", "Keene", "Staunton", "Oneonta", "Aiken"),
    "America/Chicago": ("Decorah", "Baraboo", "Sedalia", "Brenham", "Winona"),
    "America/Denver": ("Montrose", "Laramie", "Lewistown", "Roswell"),
    "America/Los_Angeles": ("Ukiah", "Roseburg", "Wenatchee", "Lompoc"),
    "America/Toronto": ("Cobourg", "Orillia", "Goderich", "Brockville"),
    "Australia/Sydney": ("Goulburn", "Mudgee", "Armidale", "Bathurst"),
    "Pacific/Auckland": ("Timaru", "Levin", "Oamaru", "Feilding"),
}
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
# Each must read well after "I was a".
_OCCUPATIONS = (
    "school secretary",
    "bus driver",
    "librarian",
    "dental receptionist",
    "piano teacher",
    "florist",
    "railway clerk",
    "baker",
    "geography teacher",
    "shopkeeper",
    "tailor",
    "hospital cook",
)


def invent_facts(timezone: str, rng: Random) -> dict[str, str | int]:
    """The town lies in the time zone, since the Date header gives that away."""
    towns: tuple[str, ...] = _TOWNS.get(timezone, _TOWNS[_USUAL_ZONE])
    if timezone not in _TOWNS and timezone.partition("/")[0] in _REGIONS:
        towns = (timezone.rpartition("/")[2].replace("_", " "),)
    return {
        "town": rng.choice(towns),
        "occupation": rng.choice(_OCCUPATIONS),
        "age": rng.randint(66, 79),
    }
