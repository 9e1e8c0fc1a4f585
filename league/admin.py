"""Django looks here for admin pages. Each area registers its own."""

import league.club.admin
import league.people.admin
import league.play.admin
import league.race.admin
import league.rulebook.admin  # noqa: F401
