import base64
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.privacy.labelled_columns import folded_columns
from assistant.privacy.labels import MASK
from assistant.privacy.masking import mask, mask_each, masked_at, masked_each_at
from tests.support.labelled_secrets import LABELLED

FILLER = "a1b2c3d4e5f6g7h8i9j0k1l2"  # invented, and in one letter case, so that no other rule finds it


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        *(
            ("the key {} leaked", start + FILLER)
            for start in ("sk-", "sk-proj-", "sk_live_", "ghp_", "hf_", "xoxb-")
        ),
        ("id={},", "AKIA" + FILLER[:16].upper()),
        ("cookie {};", f"eyJ{FILLER}.{FILLER}.{FILLER}"),
        ("Authorization: Bearer {}", FILLER),
        ("postgres://admin:{}@db.test/shop", "p@ss-word"),
        ("mysql --password {} shop", "letmein"),
        ("Password: {}", "correcthorse"),
        ("export DB_PASSWORD={}", "hunter2"),
        ('{{"client_secret": "{}"}}', "two words"),
        ("https://shop.test/?access_token={}&page=2", FILLER),
        ("-----BEGIN RSA PRIVATE KEY-----{}\n-----END RSA PRIVATE KEY-----", f"\n{FILLER}\n{FILLER}=="),
        ("DB_PASS={}", "hunter2secret"),
        ("STRIPE_KEY={}", FILLER),
        ("password        = {}", "Tr0ub&dor3xyz"),
        ("PASSWORD={}", "$uperS3cret!"),
        ("'password' => '{}',", "Hunter2!xy"),
        ("<password>{}</password>", "Hunter2!xy"),
        ("authorization: bearer {}", FILLER),
        ("Cookie: sessionid={}; theme=dark", FILLER),
        ("curl -s -u admin:{} https://shop.test", "S3cretPass9"),
        ("mysql -u root -p{}", "S3cretPass9"),
        ("postgres://u:{}@db.test/shop", "pa/ss99"),
        ("a wrapped {}\nnext line", f"sk-{FILLER}\nm3n4o5p6"),
        ("Recovery key {}", "-".join(["0a1b2c3d"] * 8)),
        ("paid with {}.", "4111111111111111"),
        ("2024 {} 12/28", "4111 1111 1111 1111"),
        ("card:{}", "5555-5555-5555-4444"),
        ("card {}", "5555\u00a05555\u00a05555\u00a04444"),
        ("Amex {}", "3782 822463 10005"),
    ],
)
def test_a_secret_is_masked_and_its_surroundings_stay(around, secret):
    assert mask(around.format(secret)) == around.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "SyntaxError: Unexpected token: identifier",
        "token = fetch_token(user)  # password: str",
        "commit 7959b42d0c1e8f3a6b5d4c2e1f0a9b8c7d6e5f4a",
        "request 3F2504E0-4F89-11D3-9A0C-0305E82C3301 failed at 1766732400000",
        "at org.shop.AbstractSingletonProxyFactoryBean2.createInstance(Bean.java:412)",
        "/usr/lib/x86_64-linux-gnu/libQt6WaylandClient.so.6: cannot open",
        "PWD=/home/ann/project2 and order 4111 1111 1111 1112",
        "a risk-assessment-for-the-whole-year, by the Bearer responsibilities team",
        'max_tokens=100000, tokenizer = "bert-base-uncased", key="name", bypass=everything',
        "self.password = password\npassword: Optional[str]\nPASSWORD=${DB_PASSWORD}",
        "invalid password: authentication failed",
        "2021 2022 2023 2024 2025 2026 2027 2028",
        "http://localhost:3000/@ann",
        "0.4111111111111111",
    ],
)
def test_what_an_error_turns_on_stays(text):
    assert mask(text) == text


def test_nearly_every_random_key_is_found():
    draw = random.Random(1)
    keys = ["".join(draw.choices(string.ascii_letters + string.digits, k=40)) for _ in range(500)]
    keys += [base64.b64encode(draw.randbytes(30)).decode() for _ in range(500)]
    assert sum(mask(key) == MASK for key in keys) >= 950


@given(st.text(), st.text())
def test_a_card_number_is_found_in_any_text(before, after):
    assert "4111 1111 1111 1111" not in mask(f"{before}\n4111 1111 1111 1111\n{after}")


@pytest.mark.timeout(120)
@pytest.mark.parametrize(
    "piece",
    [
        "a",
        "4",
        "eyJ",
        "token",
        "://a:",
        "sk-",
        "-----BEGIN PRIVATE KEY----- ",
        "pwd=(",
        "key>",
        "curl ",
        "mysql ",
        "password ",
        "Password:\n",
        "| pin ",
        "password for ",
        "name,password\n",
        "password: `",
    ],
)
def test_no_text_makes_it_hang(piece):
    assert mask(piece * (2**18 // len(piece)))


@pytest.mark.parametrize(("around", "secret"), LABELLED)
def test_a_labelled_value_is_masked_once_and_for_all(around, secret):
    assert mask(around.format(secret)) == mask(around.format(MASK)) == around.format(MASK)


LOGINS = "| Site | User | Password | | bank | | {0} | | shop | me | {0}\n\n| | mail | me | {0} |"
FIELDS = "| Field | Value | | Model | AX3 | | Password | {0} | | Place | The hall |"


@pytest.mark.parametrize(
    "around",
    [
        LOGINS,
        FIELDS,
        FIELDS.replace(" | | ", " |\n| "),
        f"{FIELDS}\nEither | or.\n{LOGINS}\nThe end.",
        f"{FIELDS}\n{LOGINS}",
        "| | Password | | bank | {0} |",
    ],
)
def test_a_stored_table_without_line_ends_loses_its_secrets_and_no_more(around):
    text = around.format("Sunflower")
    assert masked_at(text, folded_columns(text)) == around.format(MASK)


def test_a_secret_that_spans_texts_leaves_an_empty_one_empty():
    assert masked_each_at(["a key", "", "goes on"], [(2, 11)]) == [f"a {MASK}", "", f"{MASK} on"]


def test_every_value_of_a_list_under_a_label_is_masked():
    assert mask("## Seed phrase\n\n1. walnut\n2. gravity\n3. oyster\n\nIn the safe.").count(MASK) == 3
    assert mask("Recovery codes:\n- 1a2b-3c4d\n- 5e6f-7a8b\n- printed").count(MASK) == 2
    assert MASK not in mask("## Token\n\n- Lexer: utf8Reader2")


@pytest.mark.parametrize(
    "text",
    [
        "The password is wrong, and the PIN is on the card.",
        "My password was changed in 2019 and my password manager is KeePass2.",
        "Enter your password:\nSorry, try again.",
        "[sudo] password for ann: \nSorry, try again.",
        "Connect pin 1234 to ground. Pin: 13",
        "| Test | Pass | Fail |\n|---|---|---|\n| login | 1200 | 3 |",
        "| Pin | Function |\n|---|---|\n| GPIO17 | LED |\n| VCC | Power |",
        "## Passwords\n\nUse a long one, and never the same twice.",
        "The secret is patience. The token is expired.",
        "**Password:** https://vault.test/item/12",
        "The password is 16 characters long, and the password is SHA-256 hashed.",
        "Reset Password\nClick here",
        "Reset password: go to Settings and click Security",
        "Change password - call the bank. Changed my password 12/03/2025",
        "| Reset password | anna and the support team |",
        "| Room | Needs password |\n|---|---|\n| hall | only on weekends |",
        "Name, email, password\nThese are needed, always, by law.",
        "Ask for the name, password, and address\nthen log in, wait, and leave",
        "Mountain pass: 2,106 m. First pass - 12:30",
    ],
)
def test_talk_about_passwords_stays(text):
    assert mask(text) == text


@given(
    st.lists(st.sampled_from(LABELLED), max_size=4), st.sampled_from(["\n\nAnd then.\n\n", "\n\n# More\n\n"])
)
def test_no_neighbour_hides_a_labelled_value(cases, between):
    text = between.join(around.format(secret) for around, secret in cases)
    assert not [secret for _, secret in cases if secret in mask(text)]


@given(st.lists(st.text("ab\n ", max_size=6), max_size=5), st.integers(0, 5))
def test_paragraphs_are_masked_as_their_whole_text_is(texts, at):
    texts[at:at] = ["Password:", "Next33line!"]
    assert "\n".join(mask_each(texts)) == mask("\n".join(texts))
