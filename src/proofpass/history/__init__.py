"""What many runs say together: flakiness, regressions and issues. Only `index` and `pruning` touch a file."""
