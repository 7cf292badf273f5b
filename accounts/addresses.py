"""A member's email address: tidying what is typed, and replacing it."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.mailboxes import kept_spelling
from accounts.models import Member, SignInKey

LONGEST_ADDRESS = 254
# Invisible characters that come with text copied from a chat or a contact list.
INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0x202A, 0x202C, 0x2060, 0xFEFF])


def tidy_address(text: str) -> str:
    return kept_spelling("".join(text.translate(INVISIBLE).split()).lower())


def validate_address(address: str) -> None:
    refusal = ValidationError(_("Write an email address, such as name@example.org."), "invalid")
    # Mail software decodes "=?…?=" in an address, and would deliver to another mailbox.
    if len(address) > LONGEST_ADDRESS or not address.isprintable() or "=?" in address:
        raise refusal
    try:
        validate_email(address)
    except ValidationError:
        raise refusal from None


@transaction.atomic
def set_address(member: Member, address: str, *, verified: bool) -> None:
    """Replaces the member's address with no confirmation. An empty `address` removes it."""
    member.email = address
    member.save(update_fields=["email"])
    EmailAddress.objects.filter(user=member).exclude(email=address).delete()
    end_mailed_links(member)
    if address:
        EmailAddress.objects.update_or_create(
            user=member, email=address, defaults={"primary": True, "verified": verified}
        )


def end_mailed_links(member: Member) -> None:
    """A sign-in link that went to an earlier address must not work any more."""
    member.sign_in_keys.filter(source=SignInKey.Source.MAIL).delete()
