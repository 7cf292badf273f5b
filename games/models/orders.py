"""The standing orders that a member takes from match to match."""

from django.db import models

from accounts.models import Member


class RememberedOrders(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    # `ask` and the games' orders, as the API takes them. One that is missing has never been chosen.
    choices = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Standing orders of {self.member_id}"
