"""What we assume of Django, waitress and whitenoise, on real processes."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from league.club.guessing import LINK_TRIES
from league.club.server import MAX_BODY_BYTES
from tests.club.processes import MANAGE, finish, started

URL = "https://club.example"


def ask(port, path, headers=(), method="GET"):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, headers=dict(headers))
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Two ports of one club. The tests are the proxy of the first, and strangers to the second."""
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = [free.getsockname()[1] for free in (one, other)]
    club = {"NENKAN_DATA": tmp_path_factory.mktemp("club"), "NENKAN_URL": URL}
    with (
        started("serve", "--port", str(ports[0]), **club),
        started("serve", "--port", str(ports[1]), NENKAN_PROXY="192.0.2.9", **club),
    ):
        yield *ports, club["NENKAN_DATA"]


def test_the_deployment_check_is_clean_with_https_and_not_without(tmp_path):
    check = (*MANAGE, "check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in finish(*check, NENKAN_DATA=tmp_path, NENKAN_URL=URL).stdout
    assert finish(*check, NENKAN_DATA=tmp_path).returncode == 1


def test_under_another_server_plain_http_is_redirected_but_for_a_monitor(as_visitor, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert [as_visitor.get(url).status_code for url in ("/sign-in/", "/healthz")] == [301, 200]


def test_a_local_monitor_is_answered(servers):
    assert ask(servers[0], "/healthz").text == "ok"


def test_forged_headers_change_neither_scheme_nor_host(servers):
    forged = {"X-Forwarded-Proto": "http", "X-Forwarded-Host": "other.example", "Forwarded": "host=other.example"}
    response = ask(servers[0], "/sign-in/", forged)
    assert (response.status, response.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
    assert ask(servers[0], "/sign-in/", {"Host": "other.example", "X-Forwarded-Host": "club.example"}).status == 400


def test_servers_share_a_limit_and_believe_only_their_proxys_last_word_on_the_address(servers):
    proxied, direct, _ = servers
    for n in range(LINK_TRIES):
        assert ask(direct, "/join/", {"X-Forwarded-For": f"198.51.100.{n}"}).status == 404
    assert ask(direct, "/join/", {"X-Forwarded-For": "203.0.113.1"}).status == 429
    assert ask(proxied, "/join/", {"X-Forwarded-For": "203.0.113.1, 127.0.0.1"}).status == 429
    assert ask(proxied, "/join/", {"X-Forwarded-For": "127.0.0.1, 203.0.113.1"}).status == 404


def test_a_body_past_the_limit_is_refused_unread(servers):
    assert ask(servers[0], "/sign-in/", {"Content-Length": MAX_BODY_BYTES + 1}, "POST").status == 413


@pytest.mark.parametrize("path", ["/static/../secret_key", "/static/%2e%2e/nenkan.sqlite3", "/static/"])
def test_the_data_folder_is_not_served(servers, path):
    assert ask(servers[0], path).status == 404


def test_modules_import_each_other_by_hashed_names_that_are_cached_for_good(servers):
    port, _, data = servers
    imports = [
        f"/{script.parent.joinpath(name).resolve().relative_to(data.resolve()).as_posix()}"
        for script in (data / "static" / "js").rglob("*.????????????.js")
        for name in re.findall(r'(?:from|import) ?\(?"(\.[^"]+)"', script.read_text(encoding="utf-8"))
    ]
    assert len(imports) > 15
    for path in set(imports):
        assert "immutable" in ask(port, path).headers["Cache-Control"], path
