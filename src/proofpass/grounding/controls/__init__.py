"""Ranks a page's controls by how well each fits a clause, with weights that were fitted on labelled decisions."""
