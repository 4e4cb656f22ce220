"""Ways to write and draw results that several lessons or widgets share."""
