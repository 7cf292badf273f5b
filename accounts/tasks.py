"""Run by beat. Running one twice does no harm."""

from celery import shared_task

from accounts.mail import sending as account_mail
from accounts.notices import sending
from accounts.notices.kinds import Channel


@shared_task(ignore_result=True)
def send_mail() -> None:
    account_mail.send_due()
    sending.send_due(Channel.MAIL)


@shared_task(ignore_result=True)
def send_push() -> None:
    sending.send_due(Channel.PUSH)


@shared_task(ignore_result=True)
def prune() -> None:
    sending.prune()
