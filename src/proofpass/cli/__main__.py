"""`python -m proofpass.cli`, for where the command is not on the path."""

from proofpass.cli import main

main()
