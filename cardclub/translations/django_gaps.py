"""Django's strings that members see and that Django has not translated into all our languages.

Nothing imports this. Being marked here puts them in our catalogues, which Django consults first.
"""

from django.utils.translation import ngettext_lazy

TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
