"""What the Makefile runs to set a checkout up."""
