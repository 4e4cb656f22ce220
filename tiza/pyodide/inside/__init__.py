"""The part of the runtime that runs inside Pyodide."""

CODE = "/book/py"
WORKING = "/book/content"
CATALOGUES = "/lib/catalogues"
"""JSON files that come with parts. They say where absent modules are, and which packages count in 32 bits."""
