"""Time zones by the cities that they are named after."""

import re
from functools import cache
from zoneinfo import available_timezones

_CITY_ZONE = re.compile(r"(?:Africa|America|Asia|Australia|Europe|Pacific)/")


def city_of(zone_name: str) -> str:
    return zone_name.rpartition("/")[2].replace("_", " ")


@cache
def city_zones() -> list[str]:
    return sorted(name for name in available_timezones() if _CITY_ZONE.match(name))


def zone_of_city(city: str) -> str | None:
    return next((name for name in city_zones() if city_of(name).lower() == city), None)
