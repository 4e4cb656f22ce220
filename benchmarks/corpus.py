"""Synthetic lessons in plain Markdown and LaTeX, which any site generator can be timed on.

Each has about 1,500 words, 70 formulas (four in seven of them its own), two tables and two listings.
"""

import random
from collections.abc import Iterator
from pathlib import Path

_SECTIONS = 10
_VOCABULARY = (
    *("onda", "energía", "campo", "masa", "fuerza", "periodo", "amplitud", "fase", "medida", "señal"),
    *("proyección", "varianza", "sistema", "límite", "función", "curva", "tiempo", "equilibrio", "valor"),
    *("y", "se", "al", "del", "una", "las", "como", "entre", "sobre", "su"),
)
_FAMILIAR = (r"\omega", r"\vec F", r"\Delta t", "E_k", r"\lambda^{-1}", r"\mathbf{v}\cdot\mathbf{r}", "m")


def write_corpus(folder: Path, lessons: int, seed: int) -> None:
    folder.mkdir(parents=True)
    (folder / "index.md").write_text("# Curso sintético\n", encoding="utf-8")
    chance = random.Random(seed)
    for number in range(1, lessons + 1):
        text = "\n\n".join([f"# Tema {number}", *_blocks(chance)])
        (folder / f"{number:04}-leccion.md").write_text(f"{text}\n", encoding="utf-8")


def _blocks(chance: random.Random) -> Iterator[str]:
    def words(count: int) -> str:
        return " ".join(chance.choices(_VOCABULARY, k=count))

    def figure() -> int:
        return chance.randint(2, 999)

    for section in range(_SECTIONS):
        yield f"## Apartado {section + 1}"
        for _ in range(3):
            familiar, new = chance.choice(_FAMILIAR), rf"x_{{{figure()}}} = A\cos({figure()}\,t + \phi_0)"
            yield f"Si {words(15)} ${familiar}$, *{words(3)}* {words(16)} ${new}$ {words(13)}."
        vector = rf"\begin{{pmatrix}}{figure()} & 0 \\ {figure()} & 1\end{{pmatrix}}"
        yield f"$$\n{vector}" + rf"\vec u = \int_0^T \frac{{(f(t) - \bar f)^2}}{{{figure()}}}\,dt" + "\n$$"
        if section in (2, 7):
            rows = "".join(f"\n| {words(1)} | {words(5)} |" for _ in range(6))
            yield f"| Magnitud | Descripción |\n|---|---|{rows}"
        if section in (4, 9):
            code = "".join(f"x{n} = np.fft.rfft(signal[:{figure()}] * window).real / 2.5\n" for n in range(8))
            yield f"```python\n{code}```"
