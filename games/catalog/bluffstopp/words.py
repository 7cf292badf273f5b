"""Bluffstopp in words: its house rules, its refusals and the coach's reasons."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.entry import HeadStartWords, OptionWords

OPTIONS = {
    "hand_size": OptionWords(_("Cards in hand"), _("How many cards each player is dealt.")),
    "must_play": OptionWords(
        _("Must play"),
        _("You cannot pass while you hold a card that fits."),
    ),
    "self_challenge": OptionWords(
        _("Challenge yourself"),
        _("You may challenge your own card. You draw three, and the next player leads."),
    ),
    "deals": OptionWords(_("Deals"), _("All are played, and whoever wins most wins.")),
    "first_to": OptionWords(
        _("First to"),
        _("Instead of a set number of deals, play until somebody has won this many."),
        {None: _("Off")},
        replaces=("deals",),
    ),
    "fewest_cards": OptionWords(
        _("Fewest cards"),
        _("Players who are level on deals won are placed by the cards that they were left with."),
    ),
}

HEAD_START = HeadStartWords(
    _("A player with a head start is dealt fewer cards, in every deal."),
    lambda count: (
        ngettext("%(count)d card fewer", "%(count)d cards fewer", count) % {"count": count}
    ),
    sign="−",
    sizes=(1, 2, 3),
)

ASKING = {
    "quiet": OptionWords(
        _("Quiet"),
        _("Ask me only when I am next, on a last card, or if nobody else would be asked."),
    ),
    "default": OptionWords(
        _("When it matters"),
        _("Also when an ace is claimed, or the player is down to two cards."),
    ),
    "always": OptionWords(_("About every card"), _("No card is let go for me.")),
}

ORDERS = {
    "challenge_held": OptionWords(
        _("Challenge for me if I hold the card that is claimed"),
        _("This order looks at your hand. It is always right, but the others may guess why."),
    ),
}

REFUSALS = {
    "hold_on": _("The others may still challenge. Wait for the hold to end."),
    "no_hold": _("No hold is on."),
    "claim_too_low": _("Claim a higher card of the same suit."),
    "must_lead": _("The leader cannot pass."),
    "must_play": _("You hold a card that fits, so at this table you must lay a card."),
    "not_awaited": _("No hold is waiting for you."),
    "own_card": _("You cannot challenge your own card at this table."),
    "nothing_to_challenge": _("There is no card to challenge."),
    "already_challenged": _("Somebody else challenged first. Yours costs you nothing."),
    "no_longer_on_top": _("That card is no longer on top. Your challenge costs you nothing."),
}

REASONS = {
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
    "keep_your_place": _("It is probably true, and three more cards would cost you a place."),
    "goes_out": _("Your last card is true, so no challenge can stop you."),
    "takes_lead": _("The %(card)s is hard to beat, so you should lead the next round."),
    "true_lead": _("Lead a true card: whoever challenges it draws three."),
    "true_card": _("The %(card)s fits, so there is no need to bluff."),
    "bluff": _("Shed a weak card: nobody has claimed the %(claim)s, so it is believable."),
    "safe_bluff": _("Shed a weak card: you know that nobody else holds the %(claim)s."),
    "bluff_too_risky": _("Nothing fits, and a bluff would probably not pay."),
    "last_card_must_be_true": _("Your last card does not fit, and would surely be challenged."),
    "save_high_card": _("Keep your high cards for a round that you can win."),
    # Only a review gives the rest, as they compare two moves.
    "own_card": _("If you challenge your own card, you always draw three."),
    "stays_in": _("If you pass, you must sit out the rest of the round."),
    "bluff_was_shown": _("Everybody has seen the %(other_claim)s, so that bluff is easy to catch."),
    "bluff_can_be_caught": _("If your bluff is caught, you must draw three cards."),
    "sheds_a_card": _("The %(card)s fits, so you can get rid of a card."),
    "bluff_sheds_a_card": _("A bluff can get rid of a card. A pass never does."),
    "harder_to_beat": _("Fewer cards can beat the %(card)s than the %(other)s."),
    "keeps_higher": _("Get rid of the lower card, and keep the %(other)s for later."),
    "ace_keeps_lead": _("Nothing beats an ace. If they believe you, you start the next round."),
    "higher_claim": _("The %(claim)s is higher than the %(other_claim)s, so it is harder to beat."),
}

LADDER = {
    "chick": _("Fibs for the fun of it, and doubts at random."),
    "rabbit": _("Too shy to bluff much, and believes almost anything."),
    "badger": _("Bluffs whenever it is stuck, but seldom doubts you."),
    "fox": _("Bluffs boldly, and often sees through you."),
    "owl": _("Remembers every card, and learns how you bluff."),
}
