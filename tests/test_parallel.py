from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from vietcoref.parallel import ordered_map


def test_an_endless_source_is_read_lazily_and_in_order():
    source = count()
    with ThreadPoolExecutor(3) as pool:
        assert list(islice(ordered_map(pool, str, source, 4), 5)) == list("01234")
    assert next(source) < 12


@pytest.mark.parametrize("source", [lambda: (1 / n for n in (1, 2, 0, 4)), lambda: (1, 0.5, 0, 4, 5, 6)])
def test_results_before_a_fault_still_arrive(source):
    results = []
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        for result in ordered_map(pool, lambda n: 1 / n, source(), 2):
            results.append(result)
    assert results == [1, 2]
