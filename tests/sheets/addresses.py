from uuid import uuid4

from league.models import Import
from tests.addresses import ORGANIZERS, Address
from tests.sheets.commands import game, import_sheet

ADDRESSES = [
    Address("import", ORGANIZERS),
    Address("import_preview", ORGANIZERS, ("upload",)),
    Address("import_text", ORGANIZERS, ("upload",)),
    Address("import_record", ORGANIZERS, ("import",)),
    Address("undo_import", ORGANIZERS, ("import",)),
]


def furnish(things, players):
    import_sheet(game(date="2019-05-01"))
    return {"upload": uuid4(), "import": Import.objects.latest("pk").pk}
