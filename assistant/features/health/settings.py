"""The units, and the addresses at which the services are asked."""

from assistant.base.setting import Address, Choice

SETTINGS_PAGE = "Health"
UNITS = Choice(
    "health.units",
    "auto",
    "Units",
    "For weight and distance.",
    options={
        "auto": "As in your export or region",
        "metric": "Kilograms and kilometres",
        "imperial": "Pounds and miles",
    },
)
_ELSEWHERE = "Empty for the service itself. It is read when an account is connected."
ADDRESSES = {
    "whoop": Address("health.whoop_address", "", "A stand-in for WHOOP's server", _ELSEWHERE),
    "withings": Address("health.withings_address", "", "A stand-in for Withings' server", _ELSEWHERE),
}
