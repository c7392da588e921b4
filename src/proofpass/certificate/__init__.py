"""Signs a record into a certificate, and verifies one."""
