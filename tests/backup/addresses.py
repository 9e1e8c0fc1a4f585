from tests.addresses import ADMINS, Address

ADDRESSES = [Address("backups", ADMINS), Address("download_backup", ADMINS, post={})]
