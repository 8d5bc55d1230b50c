import pytest

from benchmarks import history
from benchmarks.serving.routes import WHOLE_PASTS, Cost
from benchmarks.verdicts import Verdicts


@pytest.mark.parametrize("route", ["GET /play/", *WHOLE_PASTS])
@pytest.mark.parametrize(("large", "fails"), [(15, False), (16, True)])
def test_no_route_is_excused_from_the_target(route, large, fails):
    history.judge([Cost(route, 10, large)], verdicts := Verdicts())
    with pytest.raises(SystemExit) as ended:
        verdicts.exit()
    assert ended.value.code == fails
