"""The data that lessons and widgets share, each with the models that are fitted to it."""
