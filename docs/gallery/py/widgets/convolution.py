import numpy as np

from tiza.kit import Choice, ColorScale, Formula, Heatmap, Matrix, Paint, Plot, Row, View, Widget

KERNELS = {
    "blur": np.outer([1, 2, 1], [1, 2, 1]) / 16,
    "upright edges": np.outer([1, 2, 1], [1, 0, -1]) / 4,
    "level edges": np.outer([1, 0, -1], [1, 2, 1]) / 4,
    "outline": np.array([[0, -1, 0], [-1, 4, -1], [0, -1, 0]]) / 2,
}
ROWS, COLUMNS = np.ogrid[:32, :32]
DISC = np.hypot(ROWS - 11, COLUMNS - 11) < 7.5
SQUARE = (np.abs(ROWS - 22) < 6) & (np.abs(COLUMNS - 22) < 6)


class Convolution(Widget):
    title = "Convolving an image"
    image = Paint(DISC | SQUARE, radius=1)
    kernel = Choice(list(KERNELS), value="upright edges")

    def view(self) -> View:
        kernel = KERNELS[self.kernel]
        patches = np.lib.stride_tricks.sliding_window_view(np.pad(self.image, 1), (3, 3))
        result = (patches * kernel[::-1, ::-1]).sum(axis=(2, 3))
        grey, signed = ColorScale(0, 1, scheme="grey"), ColorScale(-1, 1, scheme="diverging")
        return [
            Row(
                Plot(Heatmap(self.image), color=grey, axes=False, title="Paint here", pointer="image"),
                Plot(Heatmap(result), color=signed, axes=False, title="Result"),
            ),
            Formula("K =", Matrix(kernel)),
        ]
