import { CardRow, kindNames, laidOut } from "../cards";
import { modeNames } from "../friends/strings";
import { strings } from "../i18n";
import { readings } from "../rules/wild";
import { dress, WILD, WILD_EXAMPLES } from "./examples";

const t = strings({
  title: ["Modes", "更多玩法"],
  intro: [
    "Choose one with a new desk or a game with bots. They can all be combined.",
    "创建牌桌或人机对战时可以选择，各种玩法可以任意组合。",
  ],
  wild: [
    "One rank is turned up with the kitty. A card of that rank can stand for any from 3 to 2, but never for a joker. If a play can be read in several ways, you choose. Played alone, wild cards keep their own rank. Here 7 is wild:",
    "亮底牌时翻出一个点数作为癞子。癞子可以当 3 到 2 的任意牌，但不能当王。一手牌有几种出法时由你选择；只出癞子时，按它本身的点数算。下面以 7 为癞子：",
  ],
  bombs: [
    "From low to high: soft bomb, bomb, wild bomb, rocket. A soft bomb multiplies the score by 2, and the others by 4.",
    "从小到大依次是：软炸、炸弹、癞子炸、王炸。软炸 ×2，其余三种 ×4。",
  ],
  no_shuffle: [
    "Cards of a rank tend to stay together, so a deal holds about three bombs. No seat is favoured, and the deal can still be checked.",
    "相同点数的牌多半连在一起，每局平均约有三个炸弹。三家机会均等，发牌同样可以验证。",
  ],
  open_hands: [
    "Show your cards to everyone until the hand ends. Anyone may do so with Ready, for ×5, and the landlord just before the first lead, for ×2. Of several open hands, only the largest factor counts.",
    "把手牌亮给所有人，直到本局结束。任何人都可以在准备时明牌，分数 ×5；地主也可以在第一次出牌前明牌，分数 ×2。多人明牌时只算最高的倍数。",
  ],
  super_double: [
    "Each peasant chooses ×1, ×2 or ×4, and then so does the landlord. A peasant's score is multiplied by their own choice and by the landlord's.",
    "两位农民先各自选择不加倍、加倍（×2）或超级加倍（×4），再由地主选择。每位农民的分数要乘上自己的倍数和地主的倍数。",
  ],
  capName: ["Cap", "封顶"],
  cap: ["No peasant wins or pays more than this in one hand.", "每位农民一局的输赢都不超过封顶的分数。"],
  high_stakes: [
    "Call and rob, open hands and super double together, with a cap.",
    "抢地主、明牌和超级加倍一起玩，并设有封顶。",
  ],
});

const notes = strings({
  pair: ["The 7 stands for a 5", "用 7 当 5"],
  straight: ["The 7 stands for a 10", "用 7 当 10"],
  soft_bomb: ["One to three wild cards", "含一到三张癞子"],
  wild_bomb: ["All four wild cards", "四张都是癞子"],
});

export function Modes({ Heading }: { Heading: "h2" | "h3" }) {
  return (
    <section>
      <Heading>{t.title}</Heading>
      <p>{t.intro}</p>
      <dl>
        <div>
          <dt>{modeNames.wild}</dt>
          <dd class="stack">
            <p>{t.wild}</p>
            <WildPlays />
            <p>{t.bombs}</p>
          </dd>
        </div>
        {(["no_shuffle", "open_hands", "super_double", "cap", "high_stakes"] as const).map((name) => (
          <div key={name}>
            <dt>{name === "cap" ? t.capName : modeNames[name]}</dt>
            <dd>{t[name]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function WildPlays() {
  return (
    <ul class="rules-grid">
      {WILD_EXAMPLES.map(([kind, ranks]) => {
        const reading = readings(dress(ranks), WILD).find((each) => each.kind === kind);
        return (
          <li key={kind} class="felt">
            <p>
              <b>{kindNames[kind]}</b> {notes[kind]}
            </p>
            <CardRow {...laidOut(dress(ranks), reading, WILD)} />
          </li>
        );
      })}
    </ul>
  );
}
