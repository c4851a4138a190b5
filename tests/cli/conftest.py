from tests.referee.conftest import bazaar_installed  # noqa: F401
