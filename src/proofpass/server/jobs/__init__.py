"""Queues runs, and carries them out on workers that share only the database."""
