"""All that `check` tells an author: whether the world can be won, and what else can be had."""

from dataclasses import dataclass

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.causes import NO_ENDING
from engine.adventure.solver.search import Verdict, solve
from engine.adventure.solver.survey import Survey, survey


@dataclass(frozen=True)
class Findings:
    """The verdict on the win, and the survey of points and endings if there is a win."""

    verdict: Verdict
    survey: Survey | None = None

    @property
    def problems(self) -> tuple[str, ...]:
        """The faults: why there is no win, or else each point and ending that can't be had."""
        return self.survey.impossible if self.survey else self.verdict.problems

    @property
    def warnings(self) -> tuple[str, ...]:
        """The survey's choices and doubts, and the verdict's warnings that aren't faults too."""
        if not self.survey:
            return self.verdict.warnings
        others = [warning for warning in self.verdict.warnings if not warning.startswith(NO_ENDING)]
        return (*self.survey.choices, *self.survey.unsettled, *others)


def examine(spec: WorldSpec) -> Findings:
    """Prove that a world can be won, and then that each point and ending can be had."""
    verdict = solve(spec)
    if verdict.solution is None:
        return Findings(verdict)
    return Findings(verdict, survey(spec, verdict.solution))
