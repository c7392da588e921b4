"""Shows whether a spec can fail, by running it against one injected fault at a time."""
