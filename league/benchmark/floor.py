"""The least that a page of standings could do. Only the benchmark's own servers have its address."""

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Seat


def floor(request: HttpRequest, year: int) -> HttpResponse:
    seats = Seat.objects.filter(race_year=year, table_size=4)
    rows = seats.values_list("member").annotate(games=Count("*"), points=Sum("race_points")).order_by("-points")
    return render(request, "benchmark/floor.html", {"rows": rows})
