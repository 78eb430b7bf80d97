import "./rules.css";
import { go } from "../app/route";
import { useAction } from "../app/useAction";
import { CardRow, kindNames } from "../cards";
import { brokenRules } from "../i18n/refusals";
import { desk, me } from "../net";
import { RANKS } from "../rules/cards";
import { brokenRule } from "../rules/reasons";
import { Avatar } from "../theme";
import { dress, EXAMPLES, REFUSED, ROUND } from "./examples";
import { startGuidedHand } from "./guided";
import { Modes } from "./Modes";
import { kindNotes, text } from "./text";

const KINDS = Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[];

export function RulesPage() {
  const [, run] = useAction();
  const learn = () => {
    go("/");
    return startGuidedHand();
  };
  return (
    <>
      <div class="row spread">
        <h1>{text.title}</h1>
        {me.value && !desk.value && (
          <button class="primary" onClick={() => run(learn)}>
            {text.tryIt}
          </button>
        )}
      </div>
      <Rules Heading="h2" />
    </>
  );
}

export function Rules({ Heading }: { Heading: "h2" | "h3" }) {
  return (
    <div class="rules">
      <section>
        <Heading>{text.goalTitle}</Heading>
        <p>{text.goal}</p>
        <Sides />
      </section>
      <section>
        <Heading>{text.orderTitle}</Heading>
        <p>{text.order}</p>
        <div class="felt rules-figure rules-order">
          <CardRow cards={dress(RANKS)} />
        </div>
      </section>
      <section>
        <Heading>{text.turnTitle}</Heading>
        <p>{text.turn}</p>
        <Round />
        <p>{text.afterPasses}</p>
      </section>
      <section>
        <Heading>{text.combosTitle}</Heading>
        <p>{text.combos}</p>
        <ul class="rules-grid">
          {KINDS.map((kind) => (
            <li key={kind} class="felt">
              <p>
                <b>{kindNames[kind]}</b> {kindNotes[kind]}
              </p>
              <CardRow cards={dress(EXAMPLES[kind])} />
            </li>
          ))}
        </ul>
      </section>
      <section>
        <Heading>{text.refusedTitle}</Heading>
        <ul class="rules-grid rules-refused">
          {REFUSED.map((ranks) => (
            <li key={ranks}>
              <p>{brokenRules[brokenRule(ranks)]}</p>
              <CardRow cards={dress(ranks)} />
            </li>
          ))}
        </ul>
      </section>
      <section>
        <Heading>{text.biddingTitle}</Heading>
        <Terms names={["points", "rob", "redeal"]} />
      </section>
      <section>
        <Heading>{text.scoreTitle}</Heading>
        <p>{text.score}</p>
        <p class="felt rules-figure rules-formula">
          <b>{text.stake}</b> <b>{text.eachBomb}</b> <b>{text.aSpring}</b>
        </p>
        <Terms names={["spring", "doubling"]} />
      </section>
      <Modes Heading={Heading} />
    </div>
  );
}

function Face({ seat }: { seat: number }) {
  return <Avatar player={{ id: `seat ${seat}`, bot: false }} role={seat === 0 ? "landlord" : "peasant"} />;
}

function Sides() {
  return (
    <div class="felt rules-figure rules-sides">
      <p>
        <Face seat={0} />
        <b>{text.landlord}</b>17 + 3
      </p>
      <i>{text.versus}</i>
      <p>
        <Face seat={1} /> <Face seat={2} />
        <b>{text.peasants}</b>17, 17
      </p>
    </div>
  );
}

function Round() {
  return (
    <ol class="felt rules-figure rules-round">
      {ROUND.map(([seat, ranks], move) => (
        <li key={move}>
          <Face seat={seat} />
          <span class="sr-only">{seat === 0 ? text.landlord : text.peasant}</span>
          {ranks ? <CardRow cards={dress(ranks)} /> : <b>{text.pass}</b>}
        </li>
      ))}
    </ol>
  );
}

function Terms({ names }: { names: ("points" | "rob" | "redeal" | "spring" | "doubling")[] }) {
  return (
    <dl>
      {names.map((name) => (
        <div key={name}>
          <dt>{text[`${name}Name`]}</dt>
          <dd>{text[name]}</dd>
        </div>
      ))}
    </dl>
  );
}
