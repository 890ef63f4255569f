"""The advised thresholds, ready for a person or a control to use."""

from dataclasses import dataclass

from detcore.evaluation import Advice, Evaluation
from detcore.evaluation.result import Goal
from detcore.report.sentences import threshold
from detcore.wording import t


@dataclass(frozen=True)
class AdvisedThreshold:
    """One row of the report's advice."""

    name: str
    """The goal, in the reader's language."""
    text: str
    """The threshold as the report prints it: in the fewest digits that show the same boxes."""
    cost: float
    """The total price of the misses and false alarms at it."""
    advice: Advice

    @property
    def min_score(self) -> float:
        """The printed threshold as a number, for `Evaluation.at` or `--min-score`."""
        return float(self.text)


def advised_thresholds(evaluation: Evaluation) -> dict[Goal, AdvisedThreshold]:
    """The goals that some threshold reaches, in the report's order."""
    names, cost = goal_names(evaluation), evaluation.goals.cost
    return {
        goal: AdvisedThreshold(
            names[goal], threshold(evaluation, one.counts.min_score), cost(one.counts), one
        )
        for goal, one in evaluation.advice.items()
        if one
    }


def goal_names(evaluation: Evaluation) -> dict[Goal, str]:
    goals = evaluation.goals
    precision, recall = f"{goals.precision * 100:g}%", f"{goals.recall * 100:g}%"
    miss, alarm = f"{goals.miss_cost:g}", f"{goals.false_alarm_cost:g}"
    return {
        "best_f1": t("Best F1"),
        "most_recall": t("Most recall at precision ≥ {precision}", precision=precision),
        "most_precision": t("Most precision at recall ≥ {recall}", recall=recall),
        "lowest_cost": t("Lowest cost (miss {miss}, false alarm {alarm})", miss=miss, alarm=alarm),
        "smallest_counting_error": t("Smallest counting error"),
    }
