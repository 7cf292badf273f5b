import json

from accounts.membership import delete_member
from accounts.models import Member, Notice
from accounts.signals import collect_member_data
from tests.support.mail_server import text_of
from tests.support.notices import new_member, queue, send


def test_a_deleted_members_name_does_not_linger(anna, mail_server, push_server):
    bo = new_member("Bo")
    push_server.device(bo)
    queue(bo)
    queue(anna, "invited", by="Bo", players=[])
    send()
    queue(anna, players=["Bob", "Bo"])
    delete_member(bo)
    send()

    assert not bo.notices.exists()
    assert not bo.push_devices.exists()
    assert '"Bo"' not in json.dumps(list(Notice.objects.values_list("params")))
    assert "Bob and Former member" in text_of(mail_server.messages[-1])


def test_the_download_lists_notices_but_no_secret_of_a_device(anna, phone):
    queue(anna)
    send()
    parts = [part for _, part in collect_member_data.send(Member, member=anna)]
    (notices,) = [part["notices"] for part in parts if "notices" in part]

    assert [(each["kind"], each["channel"]) for each in notices["sent"]] == [
        ("match_started", "push")
    ]
    assert notices["push_devices"][0]["service"] == "127.0.0.1"
    assert not any(secret in json.dumps(notices) for secret in phone.subscription.values())
