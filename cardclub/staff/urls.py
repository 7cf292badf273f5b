"""The addresses and names are those that Django's admin gave these pages in the first release."""

from django.urls import URLPattern, path
from django.views.generic import RedirectView

from cardclub.staff import (
    add_people,
    club_settings,
    first_run,
    matches,
    members,
    overview,
    reports,
    sign_in_links,
)

app_name = "admin"


def _moved(route: str, to: str) -> URLPattern:
    return path(route, RedirectView.as_view(pattern_name=to))


urlpatterns = [
    path("", overview.overview, name="index"),
    path("login/", overview.door, name="login"),
    path("setup/<slug:key>/", first_run.set_up, name="setup"),
    path("settings/", club_settings.edit, name="settings"),
    path("accounts/member/", members.listing, name="accounts_member_changelist"),
    path("accounts/member/<int:pk>/change/", members.detail, name="accounts_member_change"),
    path("accounts/member/<int:pk>/history/", members.detail, name="accounts_member_history"),
    path("accounts/member/<int:pk>/suspend/", members.suspend, name="accounts_member_suspend"),
    path("accounts/member/<int:pk>/restore/", members.restore, name="accounts_member_restore"),
    path("accounts/member/<int:pk>/password/", members.password, name="accounts_member_password"),
    path("accounts/member/add/", add_people.add_people, name="add_people"),
    path("accounts/member/links/", sign_in_links.sheet, name="sign_in_links"),
    path("accounts/member/<int:pk>/link/", sign_in_links.issue, name="issue_link"),
    path("accounts/member/<int:pk>/address/", sign_in_links.address, name="member_address"),
    path("accounts/report/", reports.listing, name="accounts_report_changelist"),
    path("accounts/report/<int:pk>/change/", reports.detail, name="accounts_report_change"),
    path("games/match/", matches.listing, name="games_match_changelist"),
    path("games/match/cancel/", matches.cancel, name="games_match_cancel"),
    path("games/match/<slug:pk>/change/", matches.detail, name="games_match_change"),
    _moved("logout/", "account_logout"),
    _moved("password_change/", "account_change_password"),
    _moved("accounts/", "admin:accounts_member_changelist"),
    _moved("accounts/member/<int:pk>/", "admin:accounts_member_change"),
    _moved("accounts/report/<int:pk>/", "admin:accounts_report_change"),
    _moved("accounts/report/<int:pk>/history/", "admin:accounts_report_change"),
    _moved("games/", "admin:games_match_changelist"),
    _moved("games/match/<slug:pk>/", "admin:games_match_change"),
    _moved("games/match/<slug:pk>/history/", "admin:games_match_change"),
]
