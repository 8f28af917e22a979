"""The program of a double click."""

from multiprocessing import freeze_support

freeze_support()  # a worker is this same program, and goes no farther

from commandos.cli.desktop import main  # noqa: E402

main()
