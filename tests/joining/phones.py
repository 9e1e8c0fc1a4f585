import html
import re
from types import SimpleNamespace

import ifaddr
from django.test import Client

LINE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari Line/14.9.0"


def joined(link, name=""):
    phone = Client()
    phone.post(link, {"name": name})
    return phone


def who_is(phone):
    """The name that the phone is signed in under, or None."""
    account = phone.get("/healthz").wsgi_request.viewer.account
    return account and str(account)


def link_on(response):
    found = re.search(r'class="link-text">(.*?)<', response.text)
    return found and html.unescape(found[1])


def put_on_networks(monkeypatch, *addresses):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), *addresses)])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
