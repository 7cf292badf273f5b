"""Each way of signing in, on a phone, with its taps counted."""

from playwright.sync_api import expect

from accounts.models import Member
from tests.support.account_pages import WITHOUT_A_PASSWORD, Phone
from tests.support.accounts import PASSWORD


def give_password(name):
    member = Member.objects.get(name=name)
    member.set_password(PASSWORD)
    member.save()


def test_a_second_device_comes_in_by_a_code_and_is_signed_out(club, open_page):
    member = club.member()
    first = Phone(open_page(member, "/settings/devices/", size="phone"))
    first.tap("Sign in on another device")
    first.sees("Scan this")

    app = Phone(open_page(None, "/accounts/login/", size="phone"))
    app.tap(WITHOUT_A_PASSWORD)
    app.sees("Type a code")
    app.tap("Type a code")
    app.sees("It is on your card")
    app.type("Code", first.main.locator(".code").inner_text().lower())
    app.tap("Sign in")
    app.is_in(member.name, taps=3)

    first.tap("See your devices")
    first.sees("This device")
    first.tap("Sign out")
    first.sees("That device is signed out")
    app.page.goto("/settings/")
    app.sees("Name or email address")


def test_a_guest_keeps_their_account_with_a_passkey_and_comes_back_by_it(club, open_page):
    guest, site = club.member(is_guest=True), club.url.replace("127.0.0.1", "localhost")
    phone = Phone(open_page(None, None, size="phone"))
    phone.page.context.add_cookies([guest.cookie_at(site)])
    phone.add_authenticator()
    phone.page.goto(f"{site}/accounts/keep/")
    phone.sees("Use a passkey instead")
    phone.tap("Use a passkey instead")
    phone.sees("You are now a member")
    phone.is_in(guest.name, taps=1)

    phone.start_again(f"{site}/accounts/login/")
    phone.tap(WITHOUT_A_PASSWORD)
    phone.tap("Use a passkey")
    phone.is_in(guest.name, taps=2)

    # A passkey is a way in, and never a second step after the password.
    club.call(give_password, guest.name)
    phone.start_again(f"{site}/accounts/login/")
    phone.type("Name or email address", guest.name.upper())
    phone.type("Password", PASSWORD)
    phone.tap("Sign in")
    phone.is_in(guest.name, taps=1)

    phone.page.goto(f"{site}/settings/devices/")
    phone.type("Current password", PASSWORD)
    phone.tap("Add a passkey")
    phone.sees("This device has a passkey for you already")
    phone.page.once("dialog", lambda dialog: dialog.accept())
    phone.tap("Remove")
    phone.sees("The passkey is removed")
    phone.start_again(f"{site}/accounts/login/")
    phone.tap(WITHOUT_A_PASSWORD)
    phone.tap("Use a passkey")
    phone.sees("did not accept that passkey")


def test_staff_say_what_each_column_is_and_tell_two_names_apart(club, open_page):
    page = open_page(club.member(is_staff=True), "/admin/accounts/member/add/", size="phone")
    staff = Phone(page)
    staff.type("People", 'Alm\tIda\t"Bakes,\nand drives"\nEk\tNils\t\nAlm\tIda\t')
    staff.tap("Continue")
    staff.sees("The list has 3 people")
    page.get_by_label("Column 1").select_option("Surname")
    page.get_by_label("Column 2").select_option("Name")
    staff.tap("Update the list")
    expect(page.get_by_label("Name 2")).to_have_value("Nils Ek")
    staff.sees("Correct 2 rows first")
    staff.type("Name 3", "Ida B Alm")
    staff.tap("Add them")
    staff.sees("Ida B Alm")
    expect(staff.main.get_by_alt_text("QR code of the link")).to_have_count(3)


def test_staff_add_a_family_and_let_a_child_back_in(club, open_page):
    staff = Phone(open_page(club.member(is_staff=True), "/admin/accounts/member/", size="phone"))
    staff.tap("Add people")
    staff.sees("Paste rows")
    staff.type("People", '"Kvist, Tove" <tove@smörgås.example>, Lilla My, Олег')
    staff.tap("Continue")
    staff.sees("A name cannot contain")
    staff.type("Name 3", "Oleg")
    staff.tap("Add them")
    staff.sees("Tove Kvist")
    assert staff.taps == 3
    staff.page.emulate_media(media="print", color_scheme="dark")
    expect(staff.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(staff.page.get_by_role("navigation")).to_have_count(0)
    expect(staff.main.get_by_alt_text("QR code of the link")).to_have_count(3)
    staff.page.emulate_media(media="screen", color_scheme="light")

    link = staff.main.get_by_label("Lilla My", exact=True).input_value()
    child = Phone(open_page(None, link, size="phone"))
    child.sees("The link works once")
    child.tap("Sign in as Lilla My")
    child.is_in("Lilla My", taps=1)

    child.start_again(link)
    child.sees("no longer in use")
    child.tap("Get a new link")
    child.sees("This club sends no email")
    child.type("Name or email address", "lilla my")
    child.tap("Ask for a link")
    child.sees("Now ask the staff")

    staff.page.goto("/")
    staff.taps = 0
    staff.sees("Asking for a sign-in link")
    staff.tap("Make a link")
    staff.tap("Copy")
    staff.sees("Copied")
    assert staff.taps == 2
    child.type("Code", staff.main.locator(".code").inner_text())
    child.tap("Sign in")
    child.is_in("Lilla My", taps=3)
