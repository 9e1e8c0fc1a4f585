"""Django's database sessions, stored under a hash of their key, so that a copy of the table signs nobody in."""

from hashlib import sha256
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.utils import timezone


def stored_key(session_key: str | None) -> str:
    return sha256(str(session_key).encode()).hexdigest()[:40]  # the column's width


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = self.model.objects.filter(pk=stored_key(self.session_key), expire_date__gt=timezone.now()).first()
        if stored is None:
            self._session_key = None
            return {}
        return self.decode(stored.session_data)

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        instance = super().create_model_instance(data)
        instance.session_key = stored_key(instance.session_key)
        return instance

    def delete(self, session_key: str | None = None) -> None:
        super().delete(stored_key(session_key or self.session_key))
