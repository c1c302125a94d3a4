"""The entry point of the stand-alone app."""

import multiprocessing
import sys

from chaos_sheet.__main__ import main

if __name__ == "__main__":
    # The odds simulator's workers are this same program, started again.
    multiprocessing.freeze_support()
    sys.exit(main())
