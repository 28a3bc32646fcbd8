"""`python -m coven_rl.train` is the `coven` command."""

from coven_rl.train.cli import main

if __name__ == "__main__":
    main()
