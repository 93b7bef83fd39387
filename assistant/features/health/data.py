"""How measurements and lab reports are shared and kept."""

from assistant.base.categories import Category

HEALTH_DATA = Category(
    "HEALTH",
    "Health",
    shares="Sleep, recovery, workouts, weight and blood pressure, and answers from them.",
    expiry="Days until measurements and advice are deleted.",
    is_saved_on_purpose=True,
)
LAB_DATA = Category(
    "LABS",
    "Lab reports",
    shares="Their results, and answers from them.",
    expiry="Days from their import until they are deleted.",
    is_saved_on_purpose=True,
)
