import pytest

from proofpass.text.address_tokens import tokens_in

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMiJ9.c2lnbmF0dXJlLTEyMw"
UUID = "3f2b8c1e-5d4a-4b7e-9c21-8a6f0d3e7b55"


@pytest.mark.parametrize(
    ("address", "token"),
    [
        ("/reset?token={}", "rst_0123456789abcdef0123"),
        ("/reset?token={}", "abc123"),
        ("https://app.test/reset/{}", "9f8e7d6c5b4a39281706f5e4d3c2b1a0"),
        ("/accounts/reset/MQ/{}/", "c5k2xq-8d1f0e3a7b6c4d5e9f2a1b0c3d4e5f6a"),
        ("/invite/{}", UUID),
        ("/invitations/{}/accept", "Xk29fPq8Lm"),
        ("/password/reset/{}", "secret-token-abc123"),
        ("/welcome/{}", "abcdefghijklmnopqrstuvwx0123"),
        ("/s/{}", "Xk29fPq8Lm"),
        ("/d/{}/edit", "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms"),
        ("/verify?email=ada%40example.com&code={}", "482913"),
        ("/callback#access_token={}&token_type=bearer", JWT),
        ("/go/{}", JWT),
        ("/files/a.pdf?X-Amz-Signature={}", "0a1b2c3d4e5f60718293a4b5c6d7e8f9"),
        ("/login?next=%2Freset%3Ftoken%3D{}", "Zx81Kq0Pw7Lm"),
        ("/feed.ics?key={}", "Zx81Kq0Pw7Lm"),
        ("/cart;jsessionid={}", "A1B2C3D4E5F60718"),
        ("Open https://ada:{}@app.test/ now.", "tulip-42"),
    ],
)
def test_what_lets_its_holder_in_is_a_token(address, token):
    assert tokens_in(address.format(token)) == (token,)


@pytest.mark.parametrize(
    "address",
    [
        "/orders/10482",
        f"/orders/{UUID}",
        "/orders/ORD-2024-00017",
        "/users/507f1f77bcf86cd799439011",
        "/blog/2024/how-to-reset-your-password",
        "/commit/9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c",
        "/static/app.8f3a9c2d1e7b4a60.js",
        "/cart?code=SAVE10&sort=price_desc&page=2",
        "/search?q=Speckled+Mug&token_type=bearer",
        "/admin/auth/user/1/password/?_changelist_filters=is_staff__exact%3D1",
        "/reset?token=${token}",
    ],
)
def test_what_only_names_a_thing_is_none(address):
    assert tokens_in(address) == ()
