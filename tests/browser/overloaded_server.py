"""`landlord`, changed so that its bots always count as overloaded."""

from landlord.cli import main
from landlord.service.bots.pool import BotPool

if __name__ == "__main__":
    BotPool.overloaded = True
    main()
