"""What a proxy that ends TLS leaves for Canonry to do. test_shutdown.py has the server's part."""

import re

import pytest
from pydantic import ValidationError

from graph.settings import Settings

PUBLIC = "https://canon.example"


def invitation(http, world):
    ours = {"Origin": str(http.base_url).rstrip("/")}
    signed_in = http.post("/sign-in", data={"token": world.token("KEEPER")}, headers=ours, follow_redirects=False)
    page = http.post(f"/u/{world.id}/settings/people", data={"name": "Kim", "role": "KEEPER"}, headers=ours).text
    return signed_in.headers["set-cookie"], re.search(r'value="([^"]+)/sign-in#token=', page)[1], page


def test_over_https_the_cookie_is_secure_and_a_link_is_https(app_with, world):
    cookie, origin, _ = invitation(app_with(base_url=PUBLIC), world)
    assert "; Secure" in cookie
    assert origin == PUBLIC


def test_a_link_made_on_this_machine_leads_to_the_public_address(app_with, world):
    _, origin, page = invitation(app_with(base_url="http://localhost:8000", public_url=PUBLIC + "/"), world)
    assert origin == PUBLIC
    assert "only on this computer" not in page


def test_a_proxy_that_is_not_trusted_is_pointed_out_once(app_with, caplog):
    http = app_with()
    for _ in range(2):
        http.get("/health", headers={"X-Forwarded-Proto": "https"})
    assert caplog.text.count("CANONRY_TRUSTED_PROXIES") == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            ("public_url", each)
            for each in ("canon.example", "ftp://a", f"{PUBLIC}/canon", f"{PUBLIC}?a", "https://a:b@c")
        ),
        *(("trusted_proxies", each) for each in ("proxy", "10.0.0.1/8", "*,10.0.0.1")),
        ("metrics_token", "the admin's"),
    ],
)
def test_a_setting_that_could_not_work_is_refused(name, value):
    with pytest.raises(ValidationError, match=name):
        Settings(admin_token="the admin's", **{name: value})
