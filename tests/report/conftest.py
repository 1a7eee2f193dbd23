from contextlib import closing

import pytest

from scambait.store.database import Store


@pytest.fixture
def session(tmp_path):
    with closing(Store(tmp_path)) as store, store.write() as session:
        yield session
