"""Every setting of `Rules` in players' words. The admin's form and the comparison are made from this list."""

from league.rulebook.catalogue import play, settlement
from rules.values import Rules

GROUPS = (*settlement.GROUPS, *play.GROUPS)
SETTINGS = {setting.name: setting for group in GROUPS for setting in group.settings}


def settle_alike(one: Rules, other: Rules) -> bool:
    """Whether a finished game has the same result under both."""
    names = (setting.name for group in settlement.GROUPS for setting in group.settings)
    return all(getattr(one, name) == getattr(other, name) for name in names)
