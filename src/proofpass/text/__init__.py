"""How text, numbers and dates compare. Pure, and part of the judge's rules."""
