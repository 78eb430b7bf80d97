import { ClubsWay } from "../clubs/ClubsWay";

/** The other things to do, each on one line under the ways to play. */
export function Ways() {
  return (
    <div class="ways">
      <ClubsWay />
    </div>
  );
}
