from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.notices import chat_views
from accounts.views import (
    away,
    codes,
    credentials,
    devices,
    entrance,
    guest,
    invitations,
    keep_account,
    language,
    moderation,
    own_data,
    passkeys,
    people,
    preferences,
    push,
    tokens,
)
from accounts.views.access import for_visitors, with_proof

# Only those of allauth's pages that the club uses, under the names that allauth looks for.
entrance_pages = [
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("guest/", guest.guest, name="guest"),
    path("invitation/<slug:code>/", invitations.follow_signup_link, name="signup-link"),
    path("login/", for_visitors(allauth.login), name="account_login"),
    path("login/code/", codes.ask_for_code, name="account_request_login_code"),
    path(
        "login/code/confirm/", codes.type_code, {"asked": True}, name="account_confirm_login_code"
    ),
    path("login/passkey/", passkeys.sign_in_by_passkey, name="sign-in-passkey"),
    path("code/", codes.type_code, name="sign-in-code"),
    path("code/<str:code>/", codes.open_link, name="sign-in-link"),
    path("keep/", keep_account.keep_account, name="keep-account"),
    path("logout/", entrance.SignOutView.as_view(), name="account_logout"),
    path("people/", people.who_is_playing, name="people"),
    path("people/add/", people.add_person, name="add-person"),
    path("people/<int:member_id>/remove/", people.remove_person, name="remove-person"),
    path("prove/", people.prove, name="prove"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "confirm-email/",
        entrance.mail_sent,
        {"template": "account/verification_sent.html"},
        name="account_email_verification_sent",
    ),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        entrance.ConfirmAddressView.as_view(),
        name="account_confirm_email",
    ),
    path("password/reset/", entrance.ResetPasswordView.as_view(), name="account_reset_password"),
    path(
        "password/reset/done/",
        entrance.mail_sent,
        {"template": "account/password_reset_done.html"},
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        entrance.ChoosePasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
]

settings_pages = [
    path("", preferences.preferences, name="settings"),
    *(
        path(f"{slug}/", preferences.set_at_table, {"name": name}, name=f"set-{slug}")
        for name in preferences.AT_TABLE
        for slug in [name.replace("_", "-")]
    ),
    path("time-zone/", preferences.detect_time_zone, name="detect-time-zone"),
    path("account/", preferences.account, name="account-settings"),
    path("away/", away.away_time, name="away-time"),
    path("address/", credentials.address, name="account_email"),
    path("password/", credentials.password, name="account_change_password"),
    path("devices/", devices.devices, name="devices"),
    path("devices/add/", devices.other_device, name="other-device"),
    path("devices/passkey/", passkeys.add_passkey, name="add-passkey"),
    path("devices/seen/", devices.dismiss_alerts, name="dismiss-alerts"),
    path("devices/reject/", devices.reject_alerts, name="reject-alerts"),
    path("notices/chat/<slug:app>/", with_proof(chat_views.connect), name="chat-app"),
    path("invitations/", invitations.signup_links, name="signup-links"),
    path("blocked/", moderation.blocked_members, name="blocked-members"),
    path("tokens/", tokens.api_tokens, name="api-tokens"),
    path("data/", own_data.my_data, name="my-data"),
    path("delete/", own_data.delete_account, name="delete-account"),
]

urlpatterns = [
    path("accounts/", include(entrance_pages)),
    path("settings/", include(settings_pages)),
    path("language/", language.set_language, name="set_language"),
    path("notices/push/", push.push_subscription, name="push-subscription"),
    path("notices/push/off/", push.push_off, name="push-off"),
    path("", include("accounts.notices.urls")),
    path("members/<str:name>/block/", moderation.block, name="block"),
    path("members/<str:name>/unblock/", moderation.unblock, name="unblock"),
    path("members/<str:name>/report/", moderation.report_member, name="report-member"),
]
