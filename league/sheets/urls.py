from django.urls import path

from league.sheets import views

urlpatterns = [
    path("import/", views.start, name="import"),
    path("import/<uuid:token>/", views.preview, name="import_preview"),
    path("import/<uuid:token>/text/", views.start, name="import_text"),
    path("import/<int:pk>/", views.record, name="import_record"),
    path("import/<int:pk>/undo/", views.undo, name="undo_import"),
]
