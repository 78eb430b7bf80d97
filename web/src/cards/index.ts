export { Card, CardBack } from "./Card";
export { CardRow } from "./CardRow";
export { cardName, comboName, kindNames, rankName, spellCards, wildName } from "./names";
export { byRank, laidOut } from "./order";
