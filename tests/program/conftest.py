import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "lengthy: simulates too long to be run again sanitized")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Run each test in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
