"""What an author hid, in Tiza's words or another tool's. It is dropped before anything is rendered."""
