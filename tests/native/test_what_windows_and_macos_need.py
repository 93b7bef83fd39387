from pathlib import PurePosixPath, PureWindowsPath

import pytest

from assistant.base.child import cause_of_end
from assistant.base.errors import Unavailable
from assistant.native.requirements import require_a_fit_mac
from assistant.store.connection import address_of


@pytest.mark.parametrize(("processor", "release"), [("x86_64", "15.2"), ("arm64", "14.7.1")])
def test_an_unfit_mac_is_told_what_it_lacks(processor, release):
    require_a_fit_mac("arm64", "26.0")
    with pytest.raises(Unavailable, match=f"Apple silicon and macOS 15.*{processor}.*{release}"):
        require_a_fit_mac(processor, release)


@pytest.mark.parametrize(
    ("file", "address"),
    [
        (PureWindowsPath(r"\\nas\home\a b.db"), "file:////nas/home/a%20b.db?mode=ro"),
        (PureWindowsPath(r"C:\Users\a.db"), "file:///C:/Users/a.db?mode=ro"),
        (PurePosixPath("/home/why?.db"), "file:///home/why%3F.db?mode=ro"),
    ],
)
def test_a_databases_address_names_no_host(file, address):
    assert address_of(file, "mode=ro") == address


@pytest.mark.parametrize(
    ("status", "last_words", "cause"),
    [
        (1, "The model is damaged.", "The model is damaged."),
        (0xC0000005, "loading", "it exited with status 0xC0000005, after saying: loading"),
        (3, "", "it exited with status 3"),
        (-9, "loading", "it was ended by signal 9"),
    ],
)
def test_a_crash_is_told_with_its_status(status, last_words, cause):
    assert cause_of_end(status, last_words) == cause
