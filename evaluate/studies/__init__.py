"""The questions that `mcfill evaluate` asks of a trial, one to a file. Each gives a `Finding`."""
