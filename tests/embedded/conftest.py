from collections.abc import Iterator

import pytest

pytest.register_assert_rewrite(f"{__package__}.boards")


@pytest.fixture(scope="package", autouse=True)
def private_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DETHROW_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
