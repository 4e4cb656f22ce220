"""The Wisconsin breast biopsies of Wolberg, Street and Mangasarian. Every fourth row is a test row."""

import numpy as np

from regression import fit_logistic
from studies.tables import read_table

_table = read_table("data/biopsies.csv")
X, y = _table[:, :2], _table[:, 2]
test = np.arange(len(y)) % 4 == 0
X_test, y_test = X[test], y[test]
model = fit_logistic(X[~test], y[~test])
p_test = model.probability(X_test)
