"""`python -m pypsych`, for when the script isn't on the PATH."""

from pypsych.cli import main

if __name__ == "__main__":
    main(prog_name="pypsych")
