from accounts.models.club import Club
from accounts.models.invitations import SignupLink
from accounts.models.member import ApiToken, AwayPeriod, Member
from accounts.models.moderation import Block, Report
from accounts.models.notices import ChatAddress, ClubPost, Notice, NtfyDay, PushDevice, PushKey
from accounts.models.requests import LimitCount, SentForm
from accounts.models.screens import Screen
from accounts.models.sign_in import LinkRequest, SignInAlert, SignInKey

__all__ = [
    "ApiToken",
    "AwayPeriod",
    "Block",
    "ChatAddress",
    "Club",
    "ClubPost",
    "LimitCount",
    "LinkRequest",
    "Member",
    "Notice",
    "NtfyDay",
    "PushDevice",
    "PushKey",
    "Report",
    "Screen",
    "SentForm",
    "SignInAlert",
    "SignInKey",
    "SignupLink",
]
