from django import template
from django.http import HttpRequest

from league.joining.accounts import why_no_link
from league.joining.links import live_link
from league.joining.sharing import Shared, shared
from league.models import Member

register = template.Library()
register.filter(why_no_link)


@register.simple_tag
def personal_link_of(member: Member, request: HttpRequest) -> Shared | None:
    return shared(request, live_link(member))
