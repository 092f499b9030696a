"""Which suits my table? Every answer is ranked here, so the page has only to look one up."""

from sitebuild.chooser.page import RulesChooser

__all__ = ["RulesChooser"]
