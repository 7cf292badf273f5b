from contextlib import contextmanager

import pytest

from games.refusals import Refusal


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert raised.value.code == code
    assert raised.value.detail
