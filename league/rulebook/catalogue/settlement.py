"""The settings that turn a finished game into points."""

from django.utils.translation import gettext_lazy as _

from league.rulebook.catalogue.setting import Group, Setting
from league.rulebook.kinds import POINTS, SWITCH, TEXT, UMA, UMA_ROWS, WHOLE, OneOf, SomeOf
from rules.choices import BelowZero, Bust, LeftoverSticks, NegativeRounding, Rounding, Ties
from rules.yakuman import NAMES, PAO_CANDIDATES

GROUPS: tuple[Group, ...] = (
    Group(
        _("Score and uma"),
        (
            Setting(
                "players",
                _("Number of players"),
                OneOf({4: _("Four players"), 3: _("Three players")}),
                _("It is fixed once the rule set has games, sessions or seasons. Copy the rule set to change it."),
            ),
            Setting(
                "start_score",
                _("Starting score"),
                WHOLE,
                _("What each player starts with, in table points, such as 25,000."),
            ),
            Setting(
                "return_score",
                _("Return score"),
                WHOLE,
                _("Taken from each score, such as 30,000. Its excess over the start is the oka."),
            ),
            Setting(
                "uma",
                _("Uma by place"),
                UMA,
                _("In pt from first to last, such as +20 +10 -10 -20. It sums to zero."),
                lambda rules: not rules.floating_uma,
            ),
            Setting(
                "floating_uma",
                _("Floating uma"),
                UMA_ROWS,
                _("Uma by how many scores reach the return. Leave it empty to use the uma above."),
                lambda rules: rules.floating_uma,
            ),
        ),
    ),
    Group(
        _("Rounding and places"),
        (
            Setting(
                "rounding",
                _("Rounding of scores"),
                OneOf(
                    {
                        Rounding.NONE: _("None: keep 0.1 pt"),
                        Rounding.UP_FROM_6: _("Up from 600 (五捨六入)"),
                        Rounding.UP_FROM_5: _("Up from 500 (四捨五入)"),
                        Rounding.UP: _("Always up (切り上げ)"),
                        Rounding.DOWN: _("Always down (切り捨て)"),
                    }
                ),
                _("How the hundreds of a score become whole points. First takes the remainder."),
            ),
            Setting(
                "negative_rounding",
                _("Rounding below zero"),
                OneOf(
                    {
                        NegativeRounding.BY_DIGITS: _("By its digits"),
                        NegativeRounding.NUMBER_LINE: _("On the number line"),
                    }
                ),
                _("Rounding up from 600, −1,500 becomes −1,000 by its digits, and −2,000 on the number line."),
                lambda rules: rules.rounding != Rounding.NONE and rules.below_zero == BelowZero.IN_FULL,
            ),
            Setting(
                "ties",
                _("Equal scores"),
                OneOf({Ties.SEAT_ORDER: _("By seat order"), Ties.SPLIT: _("Split the place")}),
                _("By seat order, the player nearer the first dealer is higher. A split shares the place and its uma."),
            ),
            Setting(
                "leftover_sticks",
                _("Riichi sticks left at the end"),
                OneOf({LeftoverSticks.TO_FIRST: _("Go to first"), LeftoverSticks.LOST: _("Go to nobody")}),
                _("They never change a place."),
            ),
        ),
    ),
    Group(
        _("Bust and yakitori"),
        (
            Setting(
                "bust",
                _("Going bust"),
                OneOf(
                    {
                        Bust.BELOW_ZERO: _("Below 0"),
                        Bust.ZERO_OR_BELOW: _("At 0 or below"),
                        Bust.PLAY_ON: _("Never: play on"),
                    }
                ),
                _("The score that ends the game early."),
            ),
            Setting(
                "below_zero",
                _("A score below zero"),
                OneOf({BelowZero.IN_FULL: _("Settled in full"), BelowZero.AS_ZERO: _("Counted as 0")}),
                _("Where it counts as 0, first bears the difference."),
            ),
            Setting(
                "bust_bonus",
                _("Bust bonus (pt)"),
                POINTS,
                _("A busted player pays it to whoever busted them, or else to first. 0 for none."),
                lambda rules: rules.bust_bonus,
            ),
            Setting(
                "yakitori",
                _("Yakitori penalty (pt)"),
                POINTS,
                _("Each player who won no hand pays it, and those who won one share it. 0 for none."),
                lambda rules: rules.yakitori,
            ),
        ),
    ),
    Group(
        _("Chips and shugi"),
        (
            Setting("chips", _("Play with chips"), SWITCH, _("The entry form then takes each player's chips.")),
            Setting(
                "chip_value",
                _("One chip (pt)"),
                POINTS,
                _("Chips stand beside the game points and never change a place."),
                lambda rules: rules.chips,
            ),
            Setting(
                "shugi_ron",
                _("Shugi for a ron (pt)"),
                POINTS,
                _("The discarder pays it for a yakuman. 0 for none."),
                lambda rules: rules.shugi_ron,
            ),
            Setting(
                "shugi_tsumo",
                _("Shugi for a tsumo (pt)"),
                POINTS,
                _("Each other player pays it for a yakuman. 0 for none."),
                lambda rules: rules.shugi_tsumo,
            ),
            Setting(
                "shugi_ron_chips",
                _("Shugi for a ron (chips)"),
                WHOLE,
                _("From the discarder, on top of any shugi in pt."),
                lambda rules: rules.shugi_ron_chips,
            ),
            Setting(
                "shugi_tsumo_chips",
                _("Shugi for a tsumo (chips)"),
                WHOLE,
                _("From each other player, on top of any shugi in pt."),
                lambda rules: rules.shugi_tsumo_chips,
            ),
            Setting(
                "shugi_multiplies",
                _("Multiple yakuman multiply the shugi"),
                SWITCH,
                _("A double yakuman pays twice, and a triple three times."),
                lambda rules: rules.has_shugi,
            ),
            Setting(
                "kazoe_pays_shugi",
                _("A counted yakuman pays shugi"),
                SWITCH,
                _("It counts for the yakuman award either way."),
                lambda rules: rules.has_shugi and rules.kazoe,
            ),
            Setting(
                "chips_and_shugi_in_race",
                _("Chips and shugi count in the race"),
                SWITCH,
                _("Otherwise they reach only the night's balance."),
                lambda rules: rules.chips or rules.has_shugi,
            ),
        ),
    ),
    Group(
        _("Which hands are yakuman"),
        (
            Setting(
                "double_yakuman",
                _("Double forms count twice"),
                SWITCH,
                _("Daisuushii, 13-sided kokushi, suuankou tanki and junsei chuuren."),
            ),
            Setting("renhou", _("Blessing of Man is a yakuman"), SWITCH, _("A ron before the winner's first draw.")),
            Setting("kazoe", _("13 han or more is a yakuman"), SWITCH, _("Otherwise such a hand is a sanbaiman.")),
            Setting(
                "pao",
                _("Yakuman with pao"),
                SomeOf({key: _(NAMES[key]) for key in PAO_CANDIDATES}),
                _("The liable player pays all of the score and shugi on a tsumo, and half on a ron."),
            ),
        ),
    ),
    Group(
        _("The night's balance"),
        (
            Setting(
                "rate",
                _("Play units for 1 pt"),
                WHOLE,
                _("The balance is points, chips and shugi times this rate. 0 shows no balance."),
                lambda rules: rules.rate,
            ),
            Setting(
                "play_unit",
                _("Name of the play unit"),
                TEXT,
                _("What the club calls it, such as ペリカ. Nenkan handles no stakes or payments."),
                lambda rules: rules.rate,
            ),
        ),
    ),
)
