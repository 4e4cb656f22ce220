"""Runs the book's Python at build time, in a process of its own."""
