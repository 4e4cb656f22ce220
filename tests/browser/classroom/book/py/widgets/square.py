from tiza.kit.exercise import Answer, Problem


def draw(seed):
    n = 3 + seed % 97
    return Problem(f"Square {n}.", [Answer("square", "The square", n * n)], [f"It is {n * n}."])
