"""What is remembered while a page is written, one job a file. `PageState` holds one of each."""
