def test_a_strange_host_is_told_the_clubs_address(client, settings):
    response = client.get("/accounts/login/", headers={"Host": "other.example"})
    assert response.status_code == 400
    assert settings.CLUB_URL in response.text


def test_pages_carry_a_strict_content_security_policy(client, db):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "script-src 'self';" in policy + ";"
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert "*" not in policy
