"""Task: set the biopsy model's threshold to meet a clinic's two demands."""

from regression.decisions import mistakes
from studies.biopsies import p_test, y_test
from tiza.kit import T, Task, Verdict
from widgets import biopsies

MOST_MISSED, MOST_ALARMS = 2, 20


class SetThreshold(Task, biopsies.Biopsies):
    def judge(self) -> Verdict:
        alarms, missed = mistakes(y_test, p_test, self.threshold)
        if missed > MOST_MISSED:
            return Verdict(
                False,
                T(
                    es=f"Se escapan {missed}. ¿Hacia dónde crece la zona de alarma?",
                    en=f"{missed} slip through. Which way does the alarm region grow?",
                ),
            )
        if alarms > MOST_ALARMS:
            return Verdict(
                False,
                T(
                    es=f"Hay {alarms} falsas alarmas: te has pasado de prudente.",
                    en=f"There are {alarms} false alarms: you have been too cautious.",
                ),
            )
        ratio = round((1 - self.threshold) / self.threshold)
        return Verdict(
            True,
            T(
                es=f"Con ese umbral, un tumor sin detectar te cuesta como unas {ratio} falsas alarmas.",
                en=f"That threshold amounts to saying that a missed tumour costs about {ratio} false alarms.",
            ),
        )

    def solution(self) -> str:
        self.threshold = 0.2
        return f"$t = {self.threshold}$"
