"""From a table's answers to two or three picks."""

from fractions import Fraction

from sitebuild.chooser.opinions import CANDIDATES, DROPS_IN, THIRD_WITHIN, Candidate
from sitebuild.chooser.questions import Answers
from sitebuild.chooser.reasons import fit, reason


def picks(answers: Answers) -> list[Candidate]:
    game = answers.get("game")
    points = {each: _points(each, answers) for each in CANDIDATES if not game or fit(each, game)}
    best_of_kin: dict[str, Candidate] = {}
    for each in sorted(points, key=lambda each: -points[each]):
        best_of_kin.setdefault(each.kin or each.id, each)
    ranked = list(best_of_kin.values())
    chosen = ranked[: 3 if points[ranked[0]] - points[ranked[2]] <= THIRD_WITHIN else 2]
    ready = next(each for each in ranked if not game or fit(each, game) >= DROPS_IN)
    return chosen if ready in chosen else [*chosen[:2], ready]


def _points(candidate: Candidate, answers: Answers) -> Fraction:
    earned = (
        fit(candidate, answer) if key == "game" else reason(candidate, key, answer).verdict.value
        for key, answer in answers.items()
    )
    return sum(earned, Fraction(0))
