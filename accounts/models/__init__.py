from accounts.models.club import Club
from accounts.models.invitations import SignupLink
from accounts.models.member import ApiToken, AwayPeriod, Member
from accounts.models.moderation import Block, Report
from accounts.models.notices import ChatAddress, ClubPost, Notice, PushDevice, PushKey
from accounts.models.sign_in import LinkRequest, SignInKey

__all__ = [
    "ApiToken",
    "AwayPeriod",
    "Block",
    "ChatAddress",
    "Club",
    "ClubPost",
    "LinkRequest",
    "Member",
    "Notice",
    "PushDevice",
    "PushKey",
    "Report",
    "SignInKey",
    "SignupLink",
]
