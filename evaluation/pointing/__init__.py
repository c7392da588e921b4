"""Offers that agents made for the sentences of `evaluation/expectations` that stay undecided, put to admission."""
