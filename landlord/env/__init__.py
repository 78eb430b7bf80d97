"""One hand as a PettingZoo environment. It needs the `env` extra; see docs/environment.md."""

from landlord.env.actions import ACTIONS
from landlord.env.observation import FIELDS
from landlord.env.player import player

try:
    from landlord.env.aec import LandlordEnv as env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"landlord.env needs the `env` extra: pip install '.[env]' ({error})") from None

__all__ = ["ACTIONS", "FIELDS", "env", "player"]
