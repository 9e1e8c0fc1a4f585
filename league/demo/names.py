from collections.abc import Iterator

_FAMILY = """
佐藤:さとう 鈴木:すずき 髙橋:たかはし 田中:たなか 伊藤:いとう 渡辺:わたなべ 中村:なかむら 小林:こばやし
加藤:かとう 吉田:よしだ 山﨑:やまざき 佐々木:ささき 松本:まつもと 井上:いのうえ 木村:きむら 林:はやし
清水:しみず 長谷川:はせがわ 森:もり 池田:いけだ 橋本:はしもと 阿部:あべ 石川:いしかわ 前田:まえだ
藤田:ふじた 小川:おがわ 後藤:ごとう 岡田:おかだ 村上:むらかみ 近藤:こんどう 坂本:さかもと 遠藤:えんどう
青木:あおき 西村:にしむら 福田:ふくだ 太田:おおた 三浦:みうら 藤原:ふじわら 松田:まつだ 中川:なかがわ
"""
_GIVEN = """
翔太:しょうた 美咲:みさき 健:けん 葵:あおい 大輔:だいすけ 陽子:ようこ 拓也:たくや 彩:あや 誠:まこと
結衣:ゆい 直樹:なおき 恵:めぐみ 亮:りょう 千尋:ちひろ 和也:かずや 真由:まゆ 学:まなぶ 楓:かえで
悠斗:ゆうと 香織:かおり 隆:たかし 七海:ななみ 蓮:れん 裕子:ゆうこ
"""


def names() -> Iterator[tuple[str, str]]:
    """A thousand names with their readings: family names alone, then full names.

    >>> len(dict(names()))
    1000
    """
    for given in (":", *_GIVEN.split()):
        for family in _FAMILY.split():
            name, reading = (" ".join(parts).strip() for parts in zip(family.split(":"), given.split(":"), strict=True))
            yield name, reading
