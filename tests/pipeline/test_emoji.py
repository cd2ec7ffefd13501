import pytest

# A family, a skin tone, a flag, a flag of tag letters, a keycap, a style, and all kinds at once.
SEQUENCES = [
    "👨\u200d👩\u200d👧",
    "👍🏽",
    "🇬🇧",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "1\ufe0f\u20e3",
    "❤\ufe0f",
    "‼\ufe0f",
    "🏃🏿\u200d♀\ufe0f",
]


@pytest.mark.parametrize("emoji", SEQUENCES, ids=ascii)
def test_an_emoji_sequence_is_one_token(nlp, emoji):
    for tokens in (
        ["a", " ", emoji],
        [emoji, "a"],
        ["a", emoji, "."],
        ["a", emoji, "b"],
        [emoji] * 3,
    ):
        expected = [token for token in tokens if token != " "]
        assert [token.text for token in nlp.tokenizer("".join(tokens))] == expected
