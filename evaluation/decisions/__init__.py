"""Which control a step means, decided offline on stored pages and compared with labels."""
