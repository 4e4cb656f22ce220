"""One fitted model, many classifiers: the threshold trades one kind of mistake for the other."""

from regression.decisions import boundary, log_odds, mistakes
from studies.biopsies import X_test, model, p_test, y_test
from tiza.kit import Axis, Dots, Line, Plot, Readout, Region, Slider, T, View, Widget


class Biopsies(Widget):
    title = T(es="Las biopsias de prueba", en="The test biopsies")

    threshold = Slider(0.01, 0.99, value=0.5, step=0.01, label=T(es="umbral", en="threshold"))

    def view(self) -> View:
        alarms, missed = mistakes(y_test, p_test, self.threshold)
        (w1, w2), shift = model.coef, model.intercept - log_odds(self.threshold)
        return [
            Plot(
                Region(lambda x1, x2: w1 * x1 + w2 * x2 + shift, samples=8, color="orange"),
                Dots(
                    X_test[y_test == 0], color="blue", size=6, opacity=0.8, label=T(es="benigno", en="benign")
                ),
                Dots(
                    X_test[y_test == 1],
                    color="orange",
                    shape="square",
                    size=6,
                    label=T(es="maligno", en="malignant"),
                ),
                Line(
                    *boundary(model, self.threshold, 50),
                    color="purple",
                    label=T(es="frontera", en="boundary"),
                ),
                x=Axis(5, 30, label=T(es="radio medio de los núcleos", en="mean radius of the nuclei")),
                y=Axis(8, 40, label=T(es="textura", en="texture")),
                aspect=1.4,
                description=T(
                    es=f"Los tumores malignos tienen núcleos mayores. Malignos sin detectar: {missed}. "
                    f"Falsas alarmas: {alarms}.",
                    en=f"Malignant tumours have larger nuclei. Malignant ones missed: {missed}. "
                    f"False alarms: {alarms}.",
                ),
            ),
            Readout(
                "missed",
                missed,
                label=T(es="malignos sin detectar", en="malignant, missed"),
                digits=0,
                color="orange",
            ),
            Readout(
                "alarms", alarms, label=T(es="falsas alarmas", en="false alarms"), digits=0, color="blue"
            ),
            Readout(
                "accuracy",
                100 * (1 - (alarms + missed) / len(y_test)),
                label=T(es="aciertos", en="accuracy"),
                digits=1,
                unit="%",
            ),
        ]
