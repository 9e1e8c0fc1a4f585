from league.models.club import Club
from league.models.joining import Invitation, PersonalLink
from league.models.people import Account, Alias, Member
from league.models.play import Hanchan, NightChips, Revision, Seat, Session, Yakuman
from league.models.race import Season

__all__ = [
    "Account",
    "Alias",
    "Club",
    "Hanchan",
    "Invitation",
    "Member",
    "NightChips",
    "PersonalLink",
    "Revision",
    "Season",
    "Seat",
    "Session",
    "Yakuman",
]
