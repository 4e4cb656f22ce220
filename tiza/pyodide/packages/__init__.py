"""The packages that a book needs: chosen, downloaded, and laid out for the browser and for the build."""
