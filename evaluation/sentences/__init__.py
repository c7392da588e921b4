"""True and false sentences about static pages. A model wrote and labelled them, from the manual alone."""
