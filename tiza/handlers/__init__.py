"""Answers a page's requests. The same code runs in the build and in the reader's browser."""
