"""Django's admin, for the staff. Its pages are in English."""

from importlib import import_module

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.admin.members import MemberAdmin
from accounts.admin.reports import ReportAdmin
from accounts.models import Member, Report

admin.site.site_header = admin.site.site_title = f"{settings.CLUB_NAME} staff"
# The admin's own form has no limit on guesses, so staff use the club's sign-in page.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

admin.site.register(Member, MemberAdmin)
admin.site.register(Report, ReportAdmin)

# A club has no groups, and editing allauth's rows would put them out of step with the member's.
import_module("django.contrib.auth.admin")
import_module("allauth.account.admin")
admin.site.unregister([Group, EmailAddress])
