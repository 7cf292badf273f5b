"""Run by beat. Running one twice does no harm."""

from celery import shared_task

from accounts.membership import erase_closed_reports
from accounts.notices import account_mail, club_channel, sending
from accounts.notices.channels.chat import Chat
from accounts.notices.channels.mail import Mail
from accounts.notices.channels.push import Push
from accounts.sign_in import member_data


@shared_task(ignore_result=True)
def send_mail() -> None:
    account_mail.send_due()
    sending.send_due(Mail.name)


@shared_task(ignore_result=True)
def send_push() -> None:
    sending.send_due(Push.name)


@shared_task(ignore_result=True)
def send_chat() -> None:
    sending.send_due(Chat.name)
    club_channel.send_due()


@shared_task(ignore_result=True)
def prune() -> None:
    sending.prune()
    member_data.prune()
    erase_closed_reports()
