import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.club
import league.models.race


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Guess",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file_name", models.CharField(blank=True, max_length=100)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("by", models.CharField(blank=True, max_length=150)),
                ("token", models.UUIDField(null=True, unique=True)),
                ("added", models.PositiveIntegerField()),
                ("already_there", models.PositiveIntegerField()),
                ("left_out", models.PositiveIntegerField()),
                ("footprint", models.JSONField(default=dict)),
                ("undone_at", models.DateTimeField(null=True)),
                ("undone_by", models.CharField(blank=True, max_length=150)),
            ],
            options={
                "ordering": ("-at",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("nonce", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "is_organizer",
                    models.BooleanField(
                        default=False,
                        help_text="Can correct any game, accept gaps and run the year end.",
                        verbose_name="organizer",
                    ),
                ),
                ("sign_outs", models.PositiveIntegerField(default=0, editable=False)),
                ("receipt", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="Nenkan", max_length=60, verbose_name="club name")),
                (
                    "time_zone",
                    models.CharField(
                        choices=league.models.club.time_zone_choices,
                        default="Asia/Tokyo",
                        max_length=60,
                        verbose_name="time zone",
                    ),
                ),
                (
                    "public",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone with the address can see names and results without signing in.",
                        verbose_name="visitors may read",
                    ),
                ),
                (
                    "night_ends_at",
                    models.PositiveSmallIntegerField(
                        default=6,
                        help_text="Games after midnight keep the evening's date until this hour.",
                        validators=[django.core.validators.MaxValueValidator(12)],
                        verbose_name="a night ends at (hour)",
                    ),
                ),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "club",
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")],
            },
        ),
        migrations.CreateModel(
            name="Hanchan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("label", models.CharField(blank=True, max_length=60)),
                ("seats_known", models.BooleanField(default=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("counted", "Counted"), ("pending", "Pending"), ("voided", "Voided")],
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("sticks", models.PositiveSmallIntegerField(default=0)),
                ("gap", models.IntegerField(default=0)),
                ("gap_reason", models.CharField(blank=True, max_length=200)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("entered_at", models.DateTimeField(auto_now_add=True)),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rule_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="rules.ruleversion",
                        verbose_name="rules",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="games", to="league.import"
                    ),
                ),
            ],
            options={
                "verbose_name": "hanchan",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                (
                    "reading",
                    models.CharField(
                        blank=True, help_text="In kana, to find the name by.", max_length=60, verbose_name="reading"
                    ),
                ),
                (
                    "active",
                    models.BooleanField(
                        default=True,
                        help_text="Turn off for someone who has left. Their games and awards stay.",
                        verbose_name="active",
                    ),
                ),
                (
                    "stand_in",
                    models.BooleanField(
                        default=False,
                        help_text="A name that several stand-ins share is never ranked, wins nothing and owes no fee.",
                        verbose_name="shared stand-in name",
                    ),
                ),
                (
                    "account",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="league.member"
                    ),
                ),
            ],
            options={
                "verbose_name": "alias",
                "verbose_name_plural": "aliases",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("gone_id", models.BigIntegerField(unique=True)),
                ("gone_name", models.CharField(max_length=40)),
                ("by", models.CharField(max_length=150)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "kept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="merges", to="league.member"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        help_text="The season runs from 1 April of this year to 31 March of the next.",
                        unique=True,
                        validators=[
                            django.core.validators.MinValueValidator(1950),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                        verbose_name="year",
                    ),
                ),
                (
                    "minimum_games",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="Only members with this many hanchan are ranked, win awards and owe the fee.",
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="minimum games",
                    ),
                ),
                (
                    "fee",
                    models.PositiveIntegerField(
                        default=2000,
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="fee (yen)",
                    ),
                ),
                ("most_played", models.BooleanField(default=True, verbose_name="give the most-played award")),
                (
                    "win_rate",
                    models.CharField(
                        choices=[("above_zero", "Games with points above 0"), ("top_two", "Games in the top two")],
                        default="above_zero",
                        max_length=20,
                        verbose_name="win rate counts",
                    ),
                ),
                ("yakuman_weights", models.JSONField(default=league.models.race.default_yakuman_weights)),
                ("prizes", models.JSONField(default=dict, editable=False)),
                (
                    "rule_set",
                    models.ForeignKey(
                        help_text="The default for new sessions. Only games with its number of players count in the race.",
                        on_delete=django.db.models.deletion.PROTECT,
                        to="rules.ruleset",
                        verbose_name="rule set",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
                "ordering": ("-year",),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wind", models.PositiveSmallIntegerField()),
                ("score", models.IntegerField(null=True)),
                ("chips", models.SmallIntegerField()),
                ("penalty", models.IntegerField()),
                ("penalty_reason", models.CharField(blank=True, max_length=200)),
                ("busted_by", models.PositiveSmallIntegerField(null=True)),
                ("yakitori", models.BooleanField()),
                ("place", models.PositiveSmallIntegerField()),
                ("busted", models.BooleanField()),
                ("game_points", models.IntegerField()),
                ("chip_points", models.IntegerField()),
                ("shugi", models.IntegerField()),
                ("race_points", models.IntegerField()),
                ("date", models.DateField()),
                ("table_size", models.PositiveSmallIntegerField()),
                ("counted", models.BooleanField()),
                ("race_year", models.PositiveSmallIntegerField(null=True)),
                (
                    "hanchan",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.hanchan",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="league.member",
                    ),
                ),
            ],
            options={
                "ordering": ("hanchan_id", "wind"),
            },
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField(db_index=True, verbose_name="date")),
                ("title", models.CharField(blank=True, max_length=60, verbose_name="title")),
                ("in_race", models.BooleanField(default=True, verbose_name="counts for the race")),
                ("uma", models.JSONField(blank=True, null=True)),
                ("rate", models.PositiveIntegerField(blank=True, null=True)),
                ("table_limit", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("locked", models.BooleanField(default=False, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="rules.ruleset", verbose_name="rules"
                    ),
                ),
            ],
            options={
                "verbose_name": "session",
                "verbose_name_plural": "sessions",
                "ordering": ("-date", "-id"),
            },
        ),
        migrations.CreateModel(
            name="NightChips",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chips", models.SmallIntegerField()),
                ("chip_points", models.IntegerField()),
                ("race_points", models.IntegerField()),
                ("table_size", models.PositiveSmallIntegerField()),
                ("race_year", models.PositiveSmallIntegerField(db_index=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="night_chips", to="league.member"
                    ),
                ),
                (
                    "rule_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="night_chips", to="rules.ruleversion"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="night_chips", to="league.session"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LiveGame",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("abandoned", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("token", models.UUIDField(null=True, unique=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("last_request", models.UUIDField(null=True)),
                ("phone", models.CharField(blank=True, max_length=32)),
                ("keeper", models.CharField(blank=True, max_length=150)),
                ("riichi", models.JSONField(default=list)),
                ("fines", models.JSONField(default=list)),
                ("plays_on", models.BooleanField(default=False)),
                (
                    "hanchan",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="live", to="league.hanchan"
                    ),
                ),
                (
                    "rule_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="live_games", to="rules.ruleversion"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="live_games", to="league.session"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.AddField(
            model_name="hanchan",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="league.session",
                verbose_name="session",
            ),
        ),
        migrations.CreateModel(
            name="DrawnTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("after_game", models.PositiveIntegerField()),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drawn_tables",
                        to="league.session",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("has_left", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attendance", to="league.member"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendance",
                        to="league.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SessionChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(choices=[("terms", "terms"), ("chips", "chips")], max_length=10)),
                ("by", models.CharField(max_length=150)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="league.session"
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("file_name", models.CharField(blank=True, max_length=100)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("choices", models.JSONField(default=dict)),
                ("names", models.JSONField(default=dict)),
                ("data", models.BinaryField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ("-at",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Yakuman",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("keys", models.JSONField()),
                (
                    "won_by",
                    models.CharField(
                        choices=[("tsumo", "tsumo"), ("ron", "ron"), ("unknown", "unknown")], max_length=10
                    ),
                ),
                ("discarder", models.PositiveSmallIntegerField(null=True)),
                ("pao", models.PositiveSmallIntegerField(null=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="yakuman", to="league.seat"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="LiveHand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("facts", models.JSONField()),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="league.livegame",
                    ),
                ),
            ],
            options={
                "ordering": ("game_id", "number"),
                "constraints": [models.UniqueConstraint(fields=("game", "number"), name="one_hand_a_number")],
            },
        ),
        migrations.CreateModel(
            name="LiveSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wind", models.PositiveSmallIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.livegame",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="live_seats", to="league.member"
                    ),
                ),
            ],
            options={
                "ordering": ("game_id", "wind"),
                "constraints": [models.UniqueConstraint(fields=("game", "wind"), name="one_player_a_live_seat")],
            },
        ),
        migrations.CreateModel(
            name="DrawnSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wind", models.PositiveSmallIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.drawntable",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drawn_seats", to="league.member"
                    ),
                ),
            ],
            options={
                "ordering": ("wind",),
                "constraints": [models.UniqueConstraint(fields=("table", "member"), name="one_drawn_seat_a_player")],
            },
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("nonce", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="league.member"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("member",), name="one_link_for_a_member")],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("entered", "Entered"),
                            ("imported", "Imported"),
                            ("corrected", "Corrected"),
                            ("voided", "Voided"),
                            ("restored", "Restored"),
                            ("resettled", "Settled again"),
                            ("undone", "Change undone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("by", models.CharField(blank=True, max_length=150)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("token", models.UUIDField(null=True, unique=True)),
                ("snapshot", models.JSONField()),
                (
                    "hanchan",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="league.hanchan",
                    ),
                ),
            ],
            options={
                "ordering": ("hanchan_id", "number"),
                "constraints": [models.UniqueConstraint(fields=("hanchan", "number"), name="one_revision_a_number")],
            },
        ),
        migrations.CreateModel(
            name="FeePayment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("by", models.CharField(blank=True, max_length=150)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fee_payments", to="league.member"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fee_payments",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("season", "member"), name="one_fee_a_season")],
            },
        ),
        migrations.CreateModel(
            name="Closing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("night", models.DateField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("by", models.CharField(blank=True, max_length=150)),
                ("result", models.JSONField()),
                ("reopened_at", models.DateTimeField(null=True)),
                ("reopened_by", models.CharField(blank=True, max_length=150)),
                ("reopening_reason", models.TextField(blank=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="closings", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("reopened_at", None)), fields=("season",), name="closed_once"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "race_year",
                    "table_size",
                    "member",
                    "date",
                    "hanchan",
                    "race_points",
                    "game_points",
                    "place",
                    "score",
                    "busted",
                    "wind",
                    "chips",
                    "shugi",
                ],
                name="standings",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "member",
                    "date",
                    "hanchan",
                    "table_size",
                    "counted",
                    "race_points",
                    "game_points",
                    "place",
                    "score",
                    "busted",
                    "wind",
                    "chips",
                    "shugi",
                ],
                name="games_of_a_member",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("hanchan", "wind"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("hanchan", "member"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("place__range", (1, models.F("table_size"))),
                    ("table_size__in", (3, 4)),
                    ("wind__lt", models.F("table_size")),
                ),
                name="seat_and_place_fit_the_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("counted", True), ("race_year", None), _connector="OR"),
                name="only_counted_games_race",
            ),
        ),
        migrations.AddConstraint(
            model_name="nightchips",
            constraint=models.UniqueConstraint(fields=("session", "member"), name="one_chip_count_a_night"),
        ),
        migrations.AddIndex(
            model_name="hanchan",
            index=models.Index(condition=models.Q(("status", "pending")), fields=["session"], name="pending_games"),
        ),
        migrations.AddConstraint(
            model_name="hanchan",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_game_a_number"),
        ),
        migrations.AddConstraint(
            model_name="hanchan",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "counted"), _negated=True),
                    ("gap", 0),
                    models.Q(("gap_reason", ""), _negated=True),
                    _connector="OR",
                ),
                name="a_counted_gap_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="drawntable",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_table_a_number"),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("session", "member"), name="one_attendance_a_session"),
        ),
    ]
