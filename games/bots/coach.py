"""Why the sharp bot chose a move, in one line, said to the member who asked for a hint."""

from django.utils.translation import gettext_lazy as _

from games.bots.contract import Choice
from games.wording.cards import card_text

REASONS = {
    # Stop the Bus
    "stop_now": _("Stop now: about %(percent)s times in 100, your hand will not be the lowest."),
    "stand": _("No swap would leave you safer."),
    "build": _("Taking the %(take)s gives your best hand, but it is too early to stop."),
    "best_last_swap": _("Taking the %(take)s gives your best hand for the showdown."),
    "least_harm": _("You have to swap, and giving up the %(give)s costs you least."),
    "leaves_little": _("Not your best hand now, but it leaves the others less in the middle."),
    # Bluffstopp
    "holds_claim": _("You hold the %(claim)s yourself."),
    "laid_claim": _("You laid the %(claim)s yourself earlier."),
    "claim_was_shown": _("The %(claim)s has already been shown and discarded."),
    "claimed_before": _("The %(claim)s has been claimed before."),
    "last_card": _("It is their last card: if nobody challenges, they win the deal."),
    "high_stakes": _("It may be true, but there is more to win here than to lose."),
    "known_bluffer": _("This player has been caught before, and the claim is unlikely."),
    "unlikely_claim": _("They are unlikely to hold exactly the %(claim)s."),
    "likely_true": _("The %(claim)s is probably true."),
    "not_worth_the_risk": _("It may be a bluff, but it is not worth risking three cards."),
    "goes_out": _("Your last card is true, so no challenge can stop you."),
    "takes_lead": _("The %(card)s is hard to beat, so you should lead the next round."),
    "true_lead": _("Lead a true card: whoever challenges it draws three."),
    "true_card": _("The %(card)s fits, so there is no need to bluff."),
    "bluff": _("Shed a weak card: nobody has claimed the %(claim)s, so it is believable."),
    "safe_bluff": _("Shed a weak card: you know that nobody else holds the %(claim)s."),
    "bluff_too_risky": _("Nothing fits, and a bluff would probably not pay."),
    "last_card_must_be_true": _("Your last card does not fit, and would surely be challenged."),
    "save_high_card": _("Keep your high cards for a round that you can win."),
    # Stress
    "ready": _("The cards are turned once you are both ready."),
    "starts_run": _("The %(card)s starts a run: another of your cards fits on it."),
    "blocks": _("The %(card)s covers the card that your opponent needs."),
    "opens_nothing": _("Your opponent has nothing that fits on the %(card)s."),
    "opens_least": _("The %(card)s helps your opponent least."),
    "only_play": _("The %(card)s is your only card that fits."),
}


def explain(choice: Choice) -> str:
    """In the active language. Facts are cards or numbers."""
    facts = {
        name: card_text(fact) if isinstance(fact, str) else fact
        for name, fact in choice.facts.items()
    }
    return str(REASONS[choice.reason]) % facts
