"""The rule sets that ship with Nenkan, one TOML file each."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.values import Rules

DEFAULT_PRESET = "dame"


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    english_name: str
    rules: Rules
    assumed: tuple[str, ...]  # settings that the club's own book leaves open, so the value is our default


def _read(key: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{key}.toml").read_text(encoding="utf-8"))


def _load(key: str) -> Preset:
    data = _read(key)
    inherited = _read(data["extends"])["rules"] if "extends" in data else {}
    rules = Rules.from_dict(inherited | data["rules"])
    return Preset(key, data["name"], data["english_name"], rules, tuple(data.get("assumed", ())))


PRESETS = {key: _load(key) for key in ("dame", "kandaimae", "mleague", "tenhou", "tenhou-whole", "sanma")}
