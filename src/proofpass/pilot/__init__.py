"""Who carries out a step: the replay of what worked before, then the built-in pilot. A pilot only proposes."""
