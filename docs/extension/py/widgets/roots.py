from crosses import Crosses

from tiza.kit import Curve, Plot, Slider, Widget


class Roots(Widget):
    c = Slider(0, 9, value=4, label="$c$")

    def view(self):
        roots = Crosses([-(self.c**0.5), self.c**0.5], color="orange", label="Roots")
        return Plot(Curve(lambda x: x**2 - self.c), roots, x=(-4, 4), y=(-10, 10))
