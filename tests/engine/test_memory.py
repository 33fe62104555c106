"""dethrow reads Clang's memory only where it has checked what the bits mean."""

import pytest
from dethrow.frontend import memory


@pytest.mark.parametrize(
    ("name", "value"),
    [("VERSION", "19.1.7"), ("_CATEGORY_SHIFT", 8), ("_TYPE_DEPENDENT", 1 << 17), ("_IN_MACRO", 1 << 30)],
)
def test_a_libclang_that_differs_is_refused(name: str, value: object, monkeypatch: pytest.MonkeyPatch) -> None:
    memory.layout.__wrapped__()
    monkeypatch.setattr(memory, name, value)
    with pytest.raises(memory.LayoutError):
        memory.layout.__wrapped__()
