"""The invented taxi rides that lesson 2 fits: distance in kilometres, and fare."""

import numpy as np

from tiza.kit import Axis, T

DISTANCE = np.array([0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0])
FARE = np.array([3.5, 5.2, 4.6, 6.5, 6.1, 8.5, 7.6, 9.2])

DISTANCE_AXIS = Axis(0, 4.5, label=T(es="distancia $x$ (km)", en="distance $x$ (km)"))
FARE_AXIS = Axis(0, 12, label=T(es="precio $y$", en="fare $y$"))
RIDES = T(es="Ocho viajes en taxi", en="Eight taxi rides")
MSE = T(es="ECM", en="MSE")
