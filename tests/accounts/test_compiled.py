import pytest
from django.db.models.functions import Upper
from django.utils import timezone

from accounts.compiled import compiled, compiled_for_any
from games.models import Seat
from tests.support.matches import started_match
from tests.support.tables import member

pytestmark = pytest.mark.django_db


def facts_of(found):
    own = {name: value for name, value in vars(found).items() if name != "_state"}
    related = {name: each and facts_of(each) for name, each in found._state.fields_cache.items()}
    return type(found), own, related


@pytest.mark.parametrize("compile_it", [compiled, compiled_for_any])
@pytest.mark.parametrize(
    "shape",
    [
        lambda seats: seats,
        lambda seats: seats.only("bot"),
        lambda seats: seats.select_related("member", "match").defer("member__email"),
        lambda seats: seats.select_related("match__host").annotate(loud=Upper("member__name")),
    ],
)
def test_a_compiled_query_gives_the_objects_that_django_gives(compile_it, shape):
    def build(match_id):
        return shape(Seat.objects.filter(match=match_id))

    query = compile_it(build)
    for names in (["Asa", "Bo"], ["Cleo", "Dag"]):
        match_id = started_match("stress", [member(name) for name in names])
        assert len(query(match_id)) == 2
        assert [*map(facts_of, query(match_id))] == [*map(facts_of, build(match_id))]


def test_a_query_for_any_id_is_built_once_and_finds_nothing_for_none():
    built = []

    @compiled_for_any
    def numbers(member_id):
        built.append(member_id)
        return Seat.objects.filter(member=member_id).values_list("number")

    asa, bo = member("Asa"), member("Bo")
    started_match("stress", [asa, bo])
    Seat.objects.filter(member=bo).update(member=None, bot="plain")
    assert [len(numbers(each)) for each in (asa.pk, bo.pk, None)] == [1, 0, 0]
    assert len(built) == 1


@pytest.mark.parametrize("compile_it", [compiled, compiled_for_any])
def test_a_query_that_would_keep_the_time_is_refused(compile_it):
    with pytest.raises(TypeError, match="CallTime"):
        compile_it(lambda: Seat.objects.filter(ended_at__gt=timezone.now()))()
