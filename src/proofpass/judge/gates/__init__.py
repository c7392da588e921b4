"""The gates: named integrity checks, each a function from a step's evidence to what it disputes."""
