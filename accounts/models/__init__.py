from accounts.models.club import Club
from accounts.models.invitations import SignupLink
from accounts.models.member import ApiToken, AwayPeriod, Member
from accounts.models.moderation import Block, Report
from accounts.models.notices import ChatAddress, ClubPost, Notice, PushDevice, PushKey

__all__ = [
    "ApiToken",
    "AwayPeriod",
    "Block",
    "ChatAddress",
    "Club",
    "ClubPost",
    "Member",
    "Notice",
    "PushDevice",
    "PushKey",
    "Report",
    "SignupLink",
]
