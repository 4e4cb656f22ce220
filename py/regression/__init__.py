"""Regression in NumPy alone, in the notation of the book."""

from regression.absolute import fit_absolute
from regression.descent import gradient, gradient_descent, max_learning_rate
from regression.diabetes import load_diabetes
from regression.diagnostics import cooks_distances, hat_matrix, leverages, standard_errors
from regression.features import indicators, polynomial_features, standardize
from regression.inference import critical_t, fit_lines, p_value
from regression.kernels import fit_kernel_ridge, linear_kernel, polynomial_kernel, rbf_kernel
from regression.least_squares import Fit, fit
from regression.likelihood import gaussian_density, log_likelihood
from regression.logistic import fit_logistic, log_loss, logistic_gradient, sigmoid
from regression.metrics import mae, mse, r2, residuals, rmse, sse
from regression.normal import design_matrix, line, solve_normal, solve_ridge
from regression.polynomial import fit_polynomial
from regression.ridge import ridge_path
from regression.steps import normal_equations
from regression.validation import cross_validate, folds

__all__ = [
    "Fit",
    "cooks_distances",
    "critical_t",
    "cross_validate",
    "design_matrix",
    "fit",
    "fit_absolute",
    "fit_kernel_ridge",
    "fit_lines",
    "fit_logistic",
    "fit_polynomial",
    "folds",
    "gaussian_density",
    "gradient",
    "gradient_descent",
    "hat_matrix",
    "indicators",
    "leverages",
    "line",
    "linear_kernel",
    "load_diabetes",
    "log_likelihood",
    "log_loss",
    "logistic_gradient",
    "mae",
    "max_learning_rate",
    "mse",
    "normal_equations",
    "p_value",
    "polynomial_features",
    "polynomial_kernel",
    "r2",
    "rbf_kernel",
    "residuals",
    "ridge_path",
    "rmse",
    "sigmoid",
    "solve_normal",
    "solve_ridge",
    "sse",
    "standard_errors",
    "standardize",
]
