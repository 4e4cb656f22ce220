"""Filling gaps is not forecasting: three kernels on the Mauna Loa record."""

from studies.co2 import date, forecast, ppm, train
from tiza.kit import Axis, Choice, Dots, Line, Plot, Readout, Rule, T, View, Widget, number

KERNELS = {
    "linear": T(es="lineal", en="linear"),
    "gaussian": T(es="gaussiano", en="Gaussian"),
    "seasonal": T(es="lineal + periódico", en="linear + periodic"),
}


class Co2(Widget):
    title = T(es="CO₂ en Mauna Loa", en="CO₂ at Mauna Loa")
    wide = True

    kernel = Choice(KERNELS, value="gaussian", label="kernel")

    def view(self) -> View:
        result = forecast(self.kernel)
        predicted, measured = number(result.ppm[-1], 0), number(ppm[-1], 0)
        return [
            Plot(
                Rule(x=2000, color="grey", dash=True),
                Line(date, result.ppm, color="purple", width=1.8, label=T(es="predicción", en="prediction")),
                Dots(
                    date[train], ppm[train], color="blue", size=5, label=T(es="entrenamiento", en="training")
                ),
                Dots(
                    date[~train],
                    ppm[~train],
                    color="orange",
                    shape="square",
                    size=5,
                    label=T(es="prueba", en="test"),
                ),
                x=Axis(
                    1990,
                    2002,
                    label=T(es="año", en="year"),
                    ticks={year: str(year) for year in range(1990, 2003, 2)},
                ),
                y=Axis(348, 377, label="CO₂ (ppm)"),
                aspect=2,
                description=T(
                    es=f"El CO₂ sube y oscila cada año. Para diciembre de 2001 se predicen {predicted} ppm "
                    f"y se midieron {measured}.",
                    en="CO₂ rises, with a yearly cycle. "
                    f"For December 2001 the prediction is {predicted} ppm; {measured} was measured.",
                ),
            ),
            Readout(
                "gaps-rmse",
                result.gaps_rmse,
                label=T(es="RMSE en los huecos", en="RMSE in the gaps"),
                digits=2,
                unit="ppm",
            ),
            Readout(
                "future-rmse",
                result.future_rmse,
                label=T(es="RMSE en 2000 y 2001", en="RMSE in 2000 and 2001"),
                digits=2,
                unit="ppm",
            ),
        ]
