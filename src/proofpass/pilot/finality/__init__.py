"""Tells whether a control pays, moves money, places an order or destroys something for good."""
