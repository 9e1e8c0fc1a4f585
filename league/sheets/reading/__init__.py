"""Reading a sheet, free of Django: bytes → grid → layout (a line for each player) → games."""
