"""Makes footage whose true calls are known. For development only: it is not in the wheel."""
