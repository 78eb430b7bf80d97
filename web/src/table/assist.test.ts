import { expect, test } from "vitest";
import { ranksOf } from "../rules/cards";
import { classify } from "../rules/combos";
import { chainIn, completion } from "./assist";
import { cards, ranks } from "./testing";

test.each([
  // hand, picked, over, offered
  ["345679", "34", "", "567"],
  ["345679", "37", "", "456"],
  ["3456789", "56", "", "7"], // every straight through 5 and 6 has the 7
  ["334455", "334", "", "455"],
  ["333444", "33344", "", ""], // already a trio with a pair
  ["34567", "3", "", ""],
  ["34568", "34", "", ""],
  ["55KK", "K", "99", "K"],
  ["55KK", "5", "99", ""],
  ["KKKK", "K", "99", "K"], // a pair will do, so not the bomb
  ["5555", "5", "99", "555"],
  ["3BR", "B", "2222", "R"],
  ["34QQQ", "Q", "9995", "QQ"], // the kicker is the player's choice
  ["3QQQ", "Q", "9995", "3QQ"],
  ["456789T", "4", "34567", "5678"],
])("holding %s, picking %s over '%s' offers '%s'", (held, picked, over, offered) => {
  expect(ranksOf(completion(cards(picked), cards(held), classify(over)))).toBe(offered);
});

test.each([
  // hand, picked, over, offered
  ["77KK", "K", "99", "K"], // a wild card is kept if it can be
  ["77K", "K", "99", "7"],
  ["7KK", "7", "99", "K"],
  ["555577", "5", "99", "555"],
  ["5557", "5", "99", "557"],
  ["5557", "5", "9999", ""], // a soft bomb is below any bomb
  ["789JQ", "8Q", "", "79J"],
  ["789TJQ", "8Q", "", "9TJ"],
  ["37B", "B", "22", ""],
])("with 7 wild, holding %s, picking %s over '%s' offers '%s'", (held, picked, over, offered) => {
  expect(ranksOf(completion(cards(picked), cards(held), classify(over), "7"))).toBe(offered);
});

test.each([
  // swept, over, selected
  ["3445677", "", "34567"],
  ["3344455", "", "334455"],
  ["33445566777", "", "3344556677"],
  ["4455667788", "34567", "45678"],
  ["33344455", "", "33344455"],
  ["33334444", "", "33334444"], // left whole, so that its refusal is seen
  ["34578", "", "34578"],
])("a sweep of %s over '%s' selects %s", (run, over, selected) => {
  expect(ranks(chainIn(cards(run), classify(over)))).toBe(selected);
});
