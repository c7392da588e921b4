"""Finds what some words name on a page: a part, a row, a column, a labelled value or a control."""
