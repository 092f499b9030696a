"""The figures of the tour and the front door. Each has one control, and the build plays every
setting of it, so they answer at once and need no Python in the browser."""

from sitebuild.tour.answers import RulesAnswers
from sitebuild.tour.duels import RulesDuel, RulesReadings
from sitebuild.tour.ring import RulesRing

__all__ = ["RulesAnswers", "RulesDuel", "RulesReadings", "RulesRing"]
