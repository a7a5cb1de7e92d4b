from django.urls import path

from . import archives, downloads, entrants, places, progress, results, tokens

app_name = "files"
urlpatterns = [
    path("t/<slug:slug>/files/", downloads.index, name="index"),
    path("t/<slug:slug>/import/entrants/", entrants.import_entrants, name="entrants"),
    path("t/<slug:slug>/import/results/", results.import_results, name="results"),
    path("t/<slug:slug>/import/progress/", progress.show, name="progress"),
    path("t/<slug:slug>/export/<slug:name>.<slug:kind>", downloads.export, name="export"),
    path("t/<slug:slug>/files/archive.json", archives.download, name="archive"),
    path("blank/<slug:name>.<slug:kind>", downloads.blank, name="blank"),
    path("import/places/", places.import_places, name="places"),
    path("archive/", archives.open_archive, name="open-archive"),
    path("backup/", downloads.backup, name="backup"),
    path("tokens/", tokens.tokens, name="tokens"),
]
