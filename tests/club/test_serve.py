import io
import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request
from zipfile import ZipFile

import pytest
import segno
from django.core.management import CommandError, call_command

from league.club.server import allowed_hosts, phone_notice
from tests.club.processes import MANAGE, finish, new_browser, read, started
from tests.club.test_set_up import ANSWERS
from tests.joining.phones import put_on_networks


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


def filled_in(page, **changes):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    return urlencode(ANSWERS | changes | {"csrfmiddlewaretoken": token}).encode()


def test_a_first_start_serves_styled_pages_and_lets_one_of_two_racing_people_set_up(tmp_path):
    data = tmp_path / "麻雀 data"
    with started("serve", "--port", "0", NENKAN_DATA=data) as server:
        assert str(data) in server.greeting
        link, address = re.search(r"((http://\S+)/set-up/\S+)", server.greeting).groups()
        sheet = re.search(r"/static/css/layout\.\w{12}\.css", read(new_browser(), link))[0]
        with new_browser().open(Request(address + sheet, headers={"Accept-Encoding": "gzip"})) as response:
            assert response.headers["Content-Encoding"] == "gzip"
            assert "immutable" in response.headers["Cache-Control"]

        def send(browser, form):
            with suppress(HTTPError):
                return read(browser, Request(link, form))

        browsers = [new_browser(), new_browser()]
        forms = [filled_in(read(b, link), name=f"n{n}", username=f"u{n}") for n, b in enumerate(browsers)]
        with ThreadPoolExecutor() as pool:
            assert sorted(map(bool, pool.map(send, browsers, forms))) == [False, True]
    assert query(data / "nenkan.sqlite3", "select count(*) from league_account") == [(1,)]
    assert not list(data.glob("backups/before-*"))
    with started("serve", "--port", "0", NENKAN_DATA=data) as server:
        assert "set-up" not in server.greeting


def test_it_works_behind_an_https_proxy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with started("serve", "--port", str(port), NENKAN_DATA=tmp_path, NENKAN_URL="https://club.example/") as server:
        link = f"http://127.0.0.1:{port}" + re.search(r"https://club\.example(/set-up/\S+)", server.greeting)[1]
        with new_browser().open(Request(link, headers={"Host": "club.example"})) as response:
            assert "max-age" in response.headers["Strict-Transport-Security"]
            cookie, page = response.headers["Set-Cookie"], response.read().decode()
        assert "Secure" in cookie
        headers = {"Origin": "https://club.example", "Cookie": cookie.partition(";")[0]}
        assert "too short" in read(new_browser(), Request(link, filled_in(page, password="abc"), headers))
        with pytest.raises(HTTPError, match="400"):
            read(new_browser(), Request(link, headers={"Host": "other.example"}))


def test_an_upgrade_saves_a_backup_first_and_runserver_prints_the_link_too(tmp_path):
    assert finish(*MANAGE, "migrate", "league", NENKAN_DATA=tmp_path).returncode == 0  # the other apps lag behind
    add = "from league.models import Member; Member.objects.create(name='Sato')"
    assert finish(*MANAGE, "shell", "-c", add, NENKAN_DATA=tmp_path).returncode == 0
    with started("serve", "--port", "0", NENKAN_DATA=tmp_path):
        (saved,) = tmp_path.glob("backups/before-upgrade-*")
    with ZipFile(saved) as archive:
        backup = archive.extract("club.sqlite3", tmp_path)
    sessions_table = "select count(*) from sqlite_master where name = 'django_session'"
    assert query(backup, "select name from league_member") == [("Sato",)]
    assert query(backup, sessions_table) == [(0,)]
    assert query(tmp_path / "nenkan.sqlite3", sessions_table) == [(1,)]

    with started("runserver", "--noreload", "0", until="/set-up/", NENKAN_DATA=tmp_path) as server:
        link, address = re.search(r"((http://\S+)/set-up/\S+)", server.greeting).groups()
        assert "/static/css/layout.css" in read(new_browser(), link)
        assert ".appbar" in read(new_browser(), f"{address}/static/css/layout.css")


def test_on_a_network_it_prints_the_address_for_phones_with_its_code(monkeypatch):
    put_on_networks(monkeypatch, "172.17.0.1", "169.254.3.4", "192.168.1.5")
    code = io.StringIO()
    segno.make_qr("http://192.168.1.5:8000/").terminal(code, compact=True)
    assert phone_notice("0.0.0.0", 8000) == [
        "On a phone, open http://192.168.1.5:8000/",
        code.getvalue().rstrip("\n"),
        "On this computer's other network: http://172.17.0.1:8000/",
    ]


@pytest.mark.parametrize(
    ("host", "url", "said"),
    [
        ("0.0.0.0", "", "on no network"),
        ("0.0.0.0", "https://club.example", "open https://club.example/"),
        ("10.0.0.7", "", "open http://10.0.0.7:8000/"),
        ("127.0.0.1", "", "--host 0.0.0.0"),
    ],
)
def test_it_says_where_phones_find_it_or_why_they_cannot(settings, monkeypatch, host, url, said):
    put_on_networks(monkeypatch)
    settings.PUBLIC_URL = url
    assert said in phone_notice(host, 8000)[0]


def test_a_busy_port_is_named(db):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            call_command("serve", port=port)


def test_an_impossible_port_is_refused():
    with pytest.raises(CommandError, match="70000 is outside 0 to 65535"):
        call_command("serve", "--port", "70000")


@pytest.mark.parametrize(
    ("host", "url", "any_host"),
    [("127.0.0.1", "", False), ("::1", "", False), ("0.0.0.0", "", True), ("0.0.0.0", "https://club.example", False)],
)
def test_any_host_is_accepted_only_on_a_network_with_no_public_address(settings, host, url, any_host):
    settings.PUBLIC_URL = url
    assert ("*" in allowed_hosts(host)) == any_host


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("NENKAN_URL", "club.example", "NENKAN_URL"),
        ("NENKAN_URL", "https://club.example/mahjong", "no path"),
        ("NENKAN_DATA", "nenkan.sqlite3", "data folder"),
        ("NENKAN_DATA", ".", "not a database"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, name, value, cause):
    (tmp_path / "nenkan.sqlite3").write_text("notes, saved over the database")
    done = finish(*MANAGE, "serve", "--port", "0", cwd=tmp_path, **{"NENKAN_DATA": "data", name: value})
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
