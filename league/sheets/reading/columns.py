"""The columns of the results file, in the export's order, with the other headers that people give them."""

import re
from functools import lru_cache

from league.people.names import clean_name, name_key
from rules.i18n import gettext as _

COLUMNS = {
    "date": "day 日付 日にち 年月日 対局日 開催日 日時 月日",
    "game": "hanchan gameno gamenumber round 半荘 回戦 回戦数 回 試合 対局 ゲーム 半荘番号 試合番号",
    "seat": "wind 席 座席 席順 座順 家 風",
    "player": "name playername member 名前 氏名 プレイヤー プレーヤー プレイヤー名 メンバー 選手 選手名 対局者",
    "score": "finalscore rawscore 点 素点 点数 持ち点 持点 得点 点棒",
    "place": "",
    "points": "pt pts point ポイント スコア",
    "chips": "chip チップ",
    "penalty": "ペナルティ ペナルティー 罰符",
    "sticks": "供託",
    "busted_by": "飛ばした人 トバした人",
    "yakitori": "焼き鳥 焼鳥 ヤキトリ",
    "yakuman": "役満",
    "yakuman_from": "役満放銃者 放銃者",
    "yakuman_pao": "包 パオ 責任払い",
    "rules": "ルール",
    # What only an export says. The names are long so that no column of a club's own sheet is taken for one.
    "penalty_reason": "ペナルティ理由",
    "gap_reason": "",
    "game_status": "",
    "seats_unknown": "",
    "stand_in": "",
    "night_chips": "",
    "session_number": "",
    "session_title": "",
    "session_in_race": "",
    "session_uma": "",
    "session_rate": "",
    "rules_version": "",
    "rules_settings": "",
    "season_settings": "",
}
_ONLY_READ = {"table": "tableno 卓 卓番 卓番号 卓名 テーブル"}


@lru_cache(4096)
def header_key(text: str) -> str:
    """
    >>> header_key("Busted By"), header_key("ペナルティ（pt）")
    ('bustedby', 'ペナルティ')
    """
    return re.sub(r"\((pts?|点|枚)\)$|[-_.:]", "", name_key(text[:100]))


_BY_HEADER = {
    header_key(header): column
    for column, others in (COLUMNS | _ONLY_READ).items()
    for header in (column, *others.split())
    if column != "place"  # it follows from the scores, so it is written but never read
}


def header_label(text: str, at: int) -> str:
    """What a column is called when the user is told of it, or gives it a role."""
    return clean_name(text[:60]) or _("column %(number)d") % {"number": at + 1}


def column_of(header: str) -> str | None:
    return _BY_HEADER.get(header_key(header))
