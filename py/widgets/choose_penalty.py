"""Task: choose λ with the errors that one has in practice, and only then see the test error."""

import numpy as np

from regression import polynomial_features
from regression.scaled_ridge import fit_scaled, validation_rmse
from studies.wave import DEGREE, RIDGES, TEST_X, TEST_Y, TRAIN_X, train_y
from tiza.kit import Axis, Dots, Line, Plot, Readout, Slider, T, Task, Verdict, View, number

Y = train_y(2)
X, X_TEST = (polynomial_features(x, DEGREE) for x in (TRAIN_X, TEST_X))
VALIDATION = validation_rmse(X, Y, RIDGES)
BEST = float(RIDGES[VALIDATION.argmin()])
MARGIN = 1.1


class ChoosePenalty(Task):
    title = T(es="Sin mirar la prueba", en="Without looking at the test set")

    ridge = Slider(
        1e-6,
        1e3,
        value=1e-6,
        log=True,
        step=0.25,
        label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$"),
    )

    def view(self) -> View:
        model = fit_scaled(X, Y, [self.ridge])
        curve = model.predict(X_TEST)[0]
        reach = number(np.abs(curve).max(), 1)
        return [
            Plot(
                Line(TEST_X, curve, color="purple"),
                Dots(TRAIN_X, Y, color="blue", size=7),
                x=Axis(-1, 1, label="$x$"),
                y=Axis(-2.5, 2.5, label="$y$"),
                aspect=1.8,
                description=T(
                    es=f"El polinomio se aleja de cero hasta {reach}.",
                    en=f"The polynomial strays up to {reach} from zero.",
                ),
            ),
            Readout(
                "train",
                model.rmse(X, Y)[0],
                label=T(es="RMSE de entrenamiento", en="training RMSE"),
                digits=3,
            ),
            Readout(
                "validation",
                validation_rmse(X, Y, [self.ridge])[0],
                label=T(es="RMSE de validación", en="validation RMSE"),
                digits=3,
            ),
        ]

    def judge(self) -> Verdict:
        if validation_rmse(X, Y, [self.ridge])[0] <= MARGIN * VALIDATION.min():
            test = number(fit_scaled(X, Y, [self.ridge]).rmse(X_TEST, TEST_Y)[0], 3)
            return Verdict(
                True,
                T(
                    es=f"Estás en el fondo de la U. Ahora sí: el RMSE de prueba es {test}.",
                    en=f"You are at the bottom of the U. Now you may look: the test RMSE is {test}.",
                ),
            )
        if self.ridge < BEST:
            return Verdict(
                False,
                T(
                    es="Aún sobreajusta. El error de entrenamiento no sirve de guía.",
                    en="It still overfits. The training error is no guide.",
                ),
            )
        return Verdict(
            False,
            T(
                es="Ahora subajusta: los dos errores pueden bajar.",
                en="Now it underfits: both errors can come down.",
            ),
        )

    def solution(self) -> str:
        self.ridge = BEST
        return rf"$\lambda \approx {BEST:.2g}$"
