"""River Crossing boards and answers as text."""
