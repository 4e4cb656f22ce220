"""The plain data that the stages of a build pass on."""
