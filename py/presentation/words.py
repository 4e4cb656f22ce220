"""Labels that several widgets of lessons 6 and 7 share."""

from tiza.kit import T

POINTS = T(es="puntos $n$", en="points $n$")
NOISE = T(es=r"ruido $\sigma$", en=r"noise $\sigma$")
SLOPE = T(es="pendiente", en="slope")
RESIDUAL = T(es="residuo", en="residual")
PREDICTION = T(es="predicción", en="prediction")
TRUE_LINE = T(es="recta verdadera", en="true line")
ANOTHER_SAMPLE = T(es="Otra muestra", en="Another sample")
RESET = T(es="Reiniciar", en="Reset")

PENGUIN_MEASURES = {
    "bill_length": T(es="largo del pico", en="bill length"),
    "bill_depth": T(es="alto del pico", en="bill depth"),
    "flipper_length": T(es="aleta", en="flipper"),
    "body_mass": T(es="masa", en="mass"),
}
PENGUIN_SPECIES = {
    "Adelie": T(es="Adelia", en="Adélie"),
    "Chinstrap": T(es="barbijo", en="chinstrap"),
    "Gentoo": T(es="papúa", en="gentoo"),
}
