"""The tasks that send notices and prune old rows. Running one twice does no harm."""

from celery import shared_task

from accounts import resent_forms
from accounts.membership import erase_closed_reports
from accounts.notices import account_mail, club_channel, sending
from accounts.notices.channels.chat import ChatApp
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
    sending.send_due(ChatApp.name)
    club_channel.send_due()


def start_sending(channels: list[str]) -> None:
    """Queues a run for each of these channels. The sweep names those that have a notice due."""
    for task, served in (
        (send_mail, {Mail.name, account_mail.CHANNEL}),
        (send_push, {Push.name}),
        (send_chat, {ChatApp.name}),
    ):
        if served.intersection(channels):
            task.apply_async(expires=10)


@shared_task(ignore_result=True)
def prune() -> None:
    sending.prune()
    member_data.prune()
    resent_forms.prune()
    erase_closed_reports()
