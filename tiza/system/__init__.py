"""The machine that a build runs on: its files, the cache, Node, Chromium and child processes."""
