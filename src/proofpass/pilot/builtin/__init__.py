"""The built-in pilot: grammar and a vocabulary of interfaces, with no model."""
