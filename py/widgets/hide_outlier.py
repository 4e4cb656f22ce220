"""Task: make a point influential while its residual stays small."""

from tiza.kit import T, Task, Verdict
from widgets import influence

LEAST_DISTANCE, MOST_RESIDUAL = 2, 0.5


class HideOutlier(Task, influence.Influence):
    def judge(self) -> Verdict:
        r, leverage, distance = self.measures()
        if distance > LEAST_DISTANCE and abs(r) <= MOST_RESIDUAL:
            return Verdict(
                True,
                T(
                    es="El punto atrae tanto a la recta que parece el más inocente.",
                    en="The point pulls the line so close that it looks the most innocent of all.",
                ),
            )
        if leverage < 0.7:
            return Verdict(
                False,
                T(
                    es="Con tan poco apalancamiento, la recta no lo sigue lo bastante.",
                    en="With so little leverage, the line does not follow it far enough.",
                ),
            )
        if distance <= LEAST_DISTANCE:
            return Verdict(
                False,
                T(
                    es="Tiene palanca, pero apenas tira: apártalo de la línea discontinua.",
                    en="It has a lever, but hardly pulls: move it off the dashed line.",
                ),
            )
        return Verdict(
            False,
            T(
                es="Influye, pero su residuo lo delata: acércalo un poco a la recta.",
                en="It is influential, but its residual gives it away: bring it a little nearer the line.",
            ),
        )

    def solution(self) -> str:
        self.point = (19, 8)
        return "$(x, y) = (19, 8)$"
