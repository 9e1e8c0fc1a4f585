from whitenoise.storage import CompressedManifestStaticFilesStorage as Storage


class StaticStorage(Storage):  # type: ignore[misc]
    """Modules import each other by hashed names too, so an upgrade cannot mix old and new scripts."""

    support_js_module_import_aggregation = True
    # Our own scripts only: an htmx extension mentions the import of a file that does not exist.
    _js_module_import_aggregation_patterns = (r"js[/\]*.js", Storage._js_module_import_aggregation_patterns[1])
