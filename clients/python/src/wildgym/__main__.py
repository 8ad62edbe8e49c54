"""`python -m wildgym` is the `wildgym` command."""

from wildgym._binary import main

main()
