"""What a results file calls the club's games."""

from django.db.models import QuerySet

from league.models import Hanchan


def labels_of(games: QuerySet[Hanchan]) -> dict[int, str]:
    """By id, labels that tell each date's games apart. `games` holds whole dates, voided games included."""
    labels, taken = {}, set()
    for pk, day, given, number in games.order_by("pk").values_list("pk", "session__date", "label", "number"):
        label = given or str(number)
        repeat = 1
        while (day, label) in taken:
            repeat += 1
            label = f"{(given or str(number))[:50]}#{repeat}"
        taken.add((day, label))
        labels[pk] = label
    return labels
