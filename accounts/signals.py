"""How other apps learn what happens to a member.

Each signal is sent with `sender=Member` and `member=`. The first five are sent
inside the transaction that makes the change, so a receiver that fails undoes it.
"""

from django.dispatch import Signal

# `member.away_until` is saved already: a future time, or None on an early return.
away_changed = Signal()

member_renamed = Signal()

face_changed = Signal()

member_suspended = Signal()

# Sent before the name and address are erased.
member_deleted = Signal()

# Each receiver returns a dict of JSON values, which is merged into the member's download.
# A list that can grow long should be an iterator: see `accounts.download.in_batches`.
collect_member_data = Signal()
