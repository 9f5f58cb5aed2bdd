"""`python -m mcfill.cli`, which is also how torchrun starts it."""

from .main import main

main()
