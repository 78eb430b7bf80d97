"""The champion's play when an open hand tells where every card is: no deal needs to be sampled."""

from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.network import forward
from landlord.ai.position import Position
from landlord.ai.table import Seats

BODIES_TRIED, MAX_GAP = 4, 10  # The gap is below the policy's choice, in logits.
DECISIONS = 6  # How far the policy plays on before the critic judges.
GAP_COST = 0.03  # The reward that a body must gain for each logit of its gap.


def open_action(position: Position, hands: Seats) -> int:
    """The body that ends best when the policy plays on in the true deal."""
    table = position.table
    logits = forward([table.words(position.dealt)])[0]
    legal = sorted(table.legal(position.dealt), key=logits.item, reverse=True)
    tried = [action for action in legal[:BODIES_TRIED] if logits[legal[0]] - logits[action] < MAX_GAP]
    if len(tried) == 1:
        return tried[0]
    deal = table.deal(hands)
    rewards = evaluate([(table.after(action), deal) for action in tried], DECISIONS).reward
    return tried[int(((-rewards if position.role else rewards) + GAP_COST * logits[tried]).argmax())]
