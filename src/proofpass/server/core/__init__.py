"""What the server stores, and the rules for changing it."""
