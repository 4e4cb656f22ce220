import statsmodels.api as sm
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split

X, y = load_diabetes(return_X_y=True, as_frame=True)
X_train, _, y_train, _ = train_test_split(X, y, random_state=0)

model = sm.OLS(y_train, sm.add_constant(X_train)).fit()

print("w =", model.params["s1"])
print("SE =", model.bse["s1"])
print("p =", model.pvalues["s1"])
print("95% =", *model.conf_int().loc["s1"])
