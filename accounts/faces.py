"""The faces that members pick from. Each is drawn in img/faces.svg, and only bots are animals."""

from django.utils.translation import pgettext_lazy

# Neighbours differ in colour and shape, as members who join one after another get them in turn.
FACES = {
    "sun": pgettext_lazy("face", "Sun"),
    "strawberry": pgettext_lazy("face", "Strawberry"),
    "moon": pgettext_lazy("face", "Moon"),
    "pear": pgettext_lazy("face", "Pear"),
    "cloud": pgettext_lazy("face", "Cloud"),
    "mushroom": pgettext_lazy("face", "Mushroom"),
    "star": pgettext_lazy("face", "Star"),
    "cactus": pgettext_lazy("face", "Cactus"),
    "teacup": pgettext_lazy("face", "Teacup"),
    "flower": pgettext_lazy("face", "Flower"),
    "ghost": pgettext_lazy("face", "Ghost"),
    "apple": pgettext_lazy("face", "Apple"),
    "raindrop": pgettext_lazy("face", "Raindrop"),
    "crown": pgettext_lazy("face", "Crown"),
    "acorn": pgettext_lazy("face", "Acorn"),
    "snowman": pgettext_lazy("face", "Snowman"),
    "heart": pgettext_lazy("face", "Heart"),
    "ice-cream": pgettext_lazy("face", "Ice cream"),
    "pumpkin": pgettext_lazy("face", "Pumpkin"),
    "clover": pgettext_lazy("face", "Clover"),
}
_IN_TURN = tuple(FACES)


def face_of(member_id: int, picked: str) -> str:
    """The face that the member picked, or else the one that their id gives them."""
    return picked or _IN_TURN[member_id % len(_IN_TURN)]
