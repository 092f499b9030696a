"""Links of format 1 do not say whether their odds were an estimate."""

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.enquiry import Enquiry, Odds
from rulescore.links.digest import digest
from rulescore.links.link import Link
from rulescore.model.errors import InputError


def unstated_trials(link: Link, enquiry: Enquiry, odds: Odds) -> Job[int | None]:
    """The number of fights, if the link cites an estimate of what can now be counted."""
    if not odds.exact or digest(odds) == link.digest:
        return None
    try:
        estimate = yield from enquiry.estimate()
    except InputError:
        return None
    return estimate.trials if digest(estimate) == link.digest else None
