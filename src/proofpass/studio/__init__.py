"""A local web page on which a person runs, edits and teaches specs, with the app's page live beside them."""
