"""Expected results as testers write them, decided offline on recorded steps and compared with labels."""
