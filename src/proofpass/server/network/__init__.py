"""Where the server may connect to, and the proof that a project owns a domain. No Django here."""
