"""How other apps learn what happens to a member.

Each signal but the last is sent with `sender=Member` and `member=`. The first three are sent
inside the transaction that makes the change, so a receiver that fails undoes it.
"""

from django.dispatch import Signal

# `member.away_until` is saved already: a time to come, or None on an early return.
away_changed = Signal()

member_suspended = Signal()

# Sent before the name and address are erased.
member_deleted = Signal()

# Each receiver returns a dict of JSON values, which is merged into the member's download.
# A list that can grow long should be an iterator: see `accounts.download.in_batches`.
collect_member_data = Signal()

# Sent with `match_id=`. The receiver returns whether that table's link still lets a newcomer in.
table_link_questioned = Signal()
