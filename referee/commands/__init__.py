"""One file a command. Each imports its heavy modules when it runs, so that `--help` answers at once."""
