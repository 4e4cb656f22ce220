"""The packages that a book lists: chosen, downloaded, and laid out for the browser and for the build."""
