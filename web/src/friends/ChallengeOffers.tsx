import { shownName } from "../account/seatNames";
import { useSecondsLeft } from "../app/useSecondsLeft";
import { Avatar } from "../theme";
import { answer, offers } from "./challenges";
import { describeRules } from "./rules";
import { t } from "./strings";

/** The oldest open challenge. It takes no focus and blocks nothing, so it can be ignored. */
export function ChallengeOffers() {
  const [offer] = offers.value;
  const seconds = useSecondsLeft(offer ? offer.until - performance.now() : null);
  if (!offer) return null;
  return (
    <section key={offer.challenge} class="panel offer" aria-label={t.challenge}>
      <Avatar player={offer.from} />
      <p class="grow" role="alert">
        <bdi>{shownName(offer.from)}</bdi> {t.challenges}
        <small class="muted">{describeRules(offer.options).join(" · ")}</small>
      </p>
      <div class="button-pair">
        <button onClick={() => void answer(offer.challenge, false)}>{t.decline}</button>
        <button class="primary" onClick={() => void answer(offer.challenge, true)}>
          {t.accept} <span aria-hidden="true">({seconds})</span>
        </button>
      </div>
    </section>
  );
}
