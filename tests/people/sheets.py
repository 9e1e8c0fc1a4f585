from io import StringIO

from django.core.management import call_command


def import_sheet(tmp_path, *names, **options):
    rows = [f"2025-05-01,1,{seat + 1},{name},{40000 - seat * 10000}" for seat, name in enumerate(names)]
    (tmp_path / "old.csv").write_text("\n".join(["date,game,seat,player,score", *rows]), encoding="utf-8")
    call_command("import_results", tmp_path / "old.csv", stdout=StringIO(), **options)
