"""The rule sets that ship with Nenkan, one TOML file each. The clubs also have a text in each language."""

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
    text: str
    english_text: str


def _read(key: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{key}.toml").read_text(encoding="utf-8"))


def _text(key: str, language: str) -> str:
    path = Path(__file__).with_name(f"{key}.{language}.txt")
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _load(key: str) -> Preset:
    data = _read(key)
    inherited = _read(data["extends"])["rules"] if "extends" in data else {}
    rules = Rules.from_dict(inherited | data["rules"])
    return Preset(
        key,
        data["name"],
        data["english_name"],
        rules,
        tuple(data.get("assumed", ())),
        _text(key, "ja"),
        _text(key, "en"),
    )


PRESETS = {key: _load(key) for key in ("dame", "kandaimae", "mleague", "tenhou", "tenhou-whole", "sanma")}
