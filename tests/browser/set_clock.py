"""`landlord` with the stacked deck, on a machine whose clock reads the ISO time in STARTS_AT as it starts."""

import os
import time
from datetime import datetime

import stacked_deck

from landlord.cli import main
from landlord.rules import deal

if __name__ == "__main__":
    real = time.time
    shift = datetime.fromisoformat(os.environ["STARTS_AT"]).timestamp() - real()
    time.time = lambda: real() + shift
    deal.deal = stacked_deck.stacked
    main()
