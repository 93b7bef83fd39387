import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.store.split_entries import SplitEntries

SECRETS = st.builds(str.__mul__, st.text(min_size=1, max_size=9), st.integers(1, 600))


class Vault(dict):
    """Has the limit of Windows's credential store, and dies after so many changes."""

    changes_left = -1

    def get_password(self, service, name):
        return self.get(name)

    def set_password(self, service, name, secret):
        assert len(secret.encode("utf-16-le")) <= 2560
        self._change()
        self[name] = secret

    def delete_password(self, service, name):
        self._change()
        del self[name]

    def _change(self):
        if self.changes_left == 0:
            raise SystemExit
        self.changes_left -= 1


@given(st.lists(SECRETS | st.just("<in 2 parts: ab>"), min_size=1, max_size=3))
def test_a_secret_of_any_length_comes_back_and_leaves_nothing(secrets):
    entries = SplitEntries(vault := Vault())
    for secret in secrets:
        entries.set_password("app", "key", secret)
        assert entries.get_password("app", "key") == secret
    entries.delete_password("app", "key")
    assert vault == {}


@pytest.mark.parametrize(
    ("old", "new"), list(itertools.permutations(["short", "a" * 2000, "b" * 2100], 2)), ids=len
)
def test_a_kill_at_any_step_leaves_the_old_secret_or_the_new(old, new):
    for steps in range(10):
        entries = SplitEntries(vault := Vault())
        entries.set_password("app", "key", old)
        vault.changes_left = steps
        try:
            entries.set_password("app", "key", new)
        except SystemExit:
            assert entries.get_password("app", "key") in (old, new)
        else:
            assert entries.get_password("app", "key") == new
