"""The header of a sheet with a row for each game: whose each column is, and what it holds."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from league.sheets.reading.cells import is_dash, is_game_label, is_value
from league.sheets.reading.choices import IGNORE, ONE_PLAYER, Reading
from league.sheets.reading.columns import column_of, header_key, header_label
from league.sheets.reading.dates import heading_date
from league.sheets.reading.grid import Row
from league.sheets.reading.text import unguard
from league.sheets.reading.totals import is_figure, is_total, may_be_name

OF_THE_GAME = ("date", "game", "table", "sticks", "rules")
_OF_A_PLAYER = ("seat", "player", "score", "points", "chips", "penalty", "yakitori", "yakuman", "busted_by")
_ASIDES = re.compile(
    r"no|#|id|番号|通番|備考|メモ|コメント|場所|会場|曜日|時[刻間]|人数|検算|確認|チェック|誤差|差額?|着|ウマ|オカ"
    r"|notes?|memo|comments?|venue|time|timestamp|タイムスタンプ|check(sum)?|diff|uma|oka|cumulative"
    r"|年度?|月度?|year|month|season"
)
_BREAK = re.compile(r"[\s_:/()\[\]・-]+|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[a-zA-Z])|(?<=[^\x00-\x7f])|(?=[^\x00-\x7f])")


@dataclass(slots=True)
class Group:
    """The columns of one player or one seat."""

    owner: str
    columns: dict[str, int] = field(default_factory=dict)  # by role


@dataclass(slots=True)
class Header:
    height: int  # in rows
    labels: list[str]
    shared: dict[str, int] = field(default_factory=dict)  # by role
    groups: list[Group] = field(default_factory=list)


def read_header(row: Row, below: Row | None, reading: Reading) -> Header | None:
    """None for a row of results. What is left may still be a title: that is for the layout to say."""
    texts = list(filter(None, row.cells))
    if len(texts) < 2 or (any(map(is_value, texts)) and not any(_role(text) in ("date", "game") for text in texts)):
        return None
    stacked = below is not None and _is_second_row(row, below)
    headings = _stack(row, below) if below and stacked else [(text, *_split(text)) for text in row.cells]
    header = Header(1 + stacked, [header_label(text, at) for at, (text, _owner, _role) in enumerate(headings)])
    owners: dict[str, Group] = {}
    for at, (text, owner, role) in enumerate(headings):
        if chosen := reading.columns.get(header.labels[at]):
            unnamed = role == ONE_PLAYER and chosen != "player" and header.groups and _lacks(header.groups[-1], chosen)
            owner, role = text if chosen == ONE_PLAYER else "" if unnamed else owner, chosen
        if role in OF_THE_GAME:
            header.shared.setdefault(role, at)
        elif role != IGNORE:
            _place(header, owners, unguard(owner), role, at)
    return header


def _lacks(group: Group, role: str) -> bool:
    return role not in group.columns and ONE_PLAYER not in group.columns


def _place(header: Header, owners: dict[str, Group], owner: str, role: str, at: int) -> None:
    """A column that names nobody belongs to the group on its left."""
    group = owners.get(owner) if owner else header.groups[-1] if header.groups else None
    if group is None or role in group.columns:
        if not owner and role != "player":
            return
        group = owners[owner] = Group(owner)
        header.groups.append(group)
    group.columns[role] = at


def _is_second_row(row: Row, below: Row) -> bool:
    """Whether the two rows are one header: names above what each column holds, or the other way round."""
    if any(map(is_value, below.cells)):
        return False
    upper, lower = ([_role(text) for text in each.cells if text] for each in (row, below))
    if lower.count("score") + lower.count("points") >= 3:
        return sum(role is None for role in upper) >= 3
    return {"score", "points"} <= set(upper) and lower.count(None) >= 3


def _stack(row: Row, below: Row) -> list[tuple[str, str, str]]:
    headings, upper = [], ""
    for at in range(max(len(row.cells), len(below.cells))):
        lower = below.cell(at)
        upper = row.cell(at) or (upper if lower else "")  # a merged cell has its text on the left
        if not (upper and lower) or _role(lower) in OF_THE_GAME:
            headings.append((lower or upper, *_split(lower or upper)))
        elif (role := _role(upper)) is None:
            headings.append((f"{upper} {lower}", upper, _role(lower) or IGNORE))
        else:
            headings.append((f"{upper} {lower}", lower, IGNORE if _role(lower) else role))
    return headings


@lru_cache(4096)
def _role(text: str) -> str | None:
    if column := column_of(text):
        return column if column in OF_THE_GAME + _OF_A_PLAYER else IGNORE
    if re.fullmatch("[1-4][位着]", header_key(text)) or may_be_name(text):  # a seat's heading, or somebody's name
        return None
    return IGNORE if is_total(text) or is_figure(text) or _ASIDES.fullmatch(header_key(text)) else None


@lru_cache(4096)
def _split(text: str) -> tuple[str, str]:
    """
    >>> [_split(text) for text in ("佐藤 点数", "佐藤(pt)", "Score 2", "Egypt")]
    [('佐藤', 'score'), ('佐藤', 'points'), ('2', 'score'), ('Egypt', 'one_player')]
    """
    if not text or is_dash(text) or heading_date(text) or is_game_label(text):
        return "", IGNORE
    plain = unicodedata.normalize("NFKC", text[:100]).rstrip(")]")
    if column_of(text) is None:
        for cut in _BREAK.finditer(plain):
            left, right = plain[: cut.start()].strip(), plain[cut.end() :].strip()
            for owner, word in ((left, right), (right, left)):
                # One character, as in 家 or 計, may well be part of a name.
                role = _role(word) if owner and (len(word) > 1 or word == "点") else None
                is_aside = role == IGNORE and word is right and not _role(text) and (cut[0] or is_total(word))
                if role and (role in _OF_A_PLAYER or is_aside):
                    return owner.strip(" _:/()[]・-"), role
    return ("", role) if (role := _role(text)) else (text, ONE_PLAYER)
