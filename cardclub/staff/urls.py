"""The URLs of the staff's pages."""

from django.urls import path

from cardclub.staff import (
    add_people,
    club_settings,
    first_run,
    matches,
    members,
    overview,
    reach,
    reports,
    sign_in_links,
)
from cardclub.web import reach_check

app_name = "admin"

urlpatterns = [
    path("", overview.overview, name="index"),
    path("login/", overview.door, name="login"),
    path("setup/", first_run.ask_for_code, name="setup_code"),
    path("setup/<slug:key>/", first_run.set_up, name="setup"),
    path("settings/", club_settings.edit, name="settings"),
    path("reach/", reach.page, name="reach"),
    path("reach/check/", reach_check.page, name="reach_check"),
    path("accounts/member/", members.listing, name="accounts_member_changelist"),
    path("accounts/member/<int:pk>/change/", members.detail, name="accounts_member_change"),
    path("accounts/member/<int:pk>/suspend/", members.suspend, name="accounts_member_suspend"),
    path("accounts/member/<int:pk>/restore/", members.restore, name="accounts_member_restore"),
    path("accounts/member/add/", add_people.add_people, name="add_people"),
    path("accounts/member/links/", sign_in_links.sheet, name="sign_in_links"),
    path("accounts/member/<int:pk>/link/", sign_in_links.issue, name="issue_link"),
    path("accounts/member/<int:pk>/address/", sign_in_links.address, name="member_address"),
    path("accounts/report/", reports.listing, name="accounts_report_changelist"),
    path("accounts/report/<int:pk>/change/", reports.detail, name="accounts_report_change"),
    path("games/match/", matches.listing, name="games_match_changelist"),
    path("games/match/cancel/", matches.cancel, name="games_match_cancel"),
    path("games/match/<slug:pk>/change/", matches.detail, name="games_match_change"),
]
