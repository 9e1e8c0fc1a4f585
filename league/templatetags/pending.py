from django import template

from league.models import Hanchan

register = template.Library()


@register.simple_tag
def count_pending_games() -> int:
    return Hanchan.objects.waiting().count()
