"""The rules of Dou Dizhu: cards, combinations, bidding, the score and the deal."""

from landlord.rules.combos import Combo, Kind, Play, beats, classify
from landlord.rules.plays import legal_plays
from landlord.rules.wild import readings

__all__ = ["Combo", "Kind", "Play", "beats", "classify", "legal_plays", "readings"]
