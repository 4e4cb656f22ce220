import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

penguins = pd.read_csv("data/penguins.csv").dropna(subset="body_mass")

columns = make_column_transformer(
    ("passthrough", ["flipper_length"]),
    (OneHotEncoder(drop="first"), ["species"]),
)
model = make_pipeline(columns, LinearRegression()).fit(penguins, penguins["body_mass"])

print("w =", *model[-1].coef_.round(1))
