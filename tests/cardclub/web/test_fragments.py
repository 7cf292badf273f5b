from datetime import UTC, datetime
from itertools import count

import pytest
from django.template import RequestContext, Template, TemplateSyntaxError
from django.test import RequestFactory
from django.utils import timezone, translation
from django.utils.safestring import mark_safe

from accounts.models import Member
from cardclub.web.fragments import NotPlainDataError, remembered


def page(content):
    template = Template(
        "{% load i18n remember %}{% remember v=v %}" + content + "{% endremember %}"
    )
    request = RequestFactory().get("/?secret=1")
    return lambda v, **more: template.render(RequestContext(request, {"v": v, **more}))


def test_the_same_values_are_rendered_once_and_a_changed_one_anew():
    source, times = object(), count()
    shown = [
        remembered(source, {"names": [name]}, lambda: str(next(times)))
        for name in ("Åsa", "Åsa", "Piet", "Åsa")
    ]
    assert shown == ["0", "0", "1", "0"]


@pytest.mark.django_db
def test_the_content_sees_only_its_values():
    assert page("{{ v }}{{ other }}{{ request.path }}{{ csrf_token }}")("a", other="b") == "a"


@pytest.mark.django_db
def test_values_that_are_equal_but_read_differently_are_kept_apart():
    show = page("{{ v.0 }}")
    values = (mark_safe("<b>"), "<b>", 1, True)
    assert [show([value]) for value in values] == ["<b>", "&lt;b&gt;", "1", "True"]


@pytest.mark.django_db
def test_each_language_and_time_zone_has_its_own():
    show, noon = (
        page('{% translate "Rules" %} {{ v|date:"H" }}'),
        datetime(2030, 1, 1, 12, tzinfo=UTC),
    )
    assert show(noon) == "Rules 12"
    with translation.override("sv"):
        assert show(noon) == "Regler 12"
    with timezone.override("Asia/Tokyo"):
        assert show(noon) == "Rules 21"


@pytest.mark.django_db
def test_an_object_that_could_change_unseen_is_refused():
    with pytest.raises(NotPlainDataError, match="Member"):
        page("{{ v.0.name }}")([Member(pk=1, name="Åsa")])


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="name=value"):
        Template("{% load remember %}{% remember match %}{% endremember %}")
