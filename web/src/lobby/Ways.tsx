import { ClubsWay } from "../clubs/ClubsWay";
import { PuzzlesWay } from "../study/PuzzlesWay";
import { DailyWay } from "../tournaments/DailyWay";

/** The other things to do, each on one line under the ways to play. */
export function Ways() {
  return (
    <div class="ways">
      <DailyWay />
      <PuzzlesWay />
      <ClubsWay />
    </div>
  );
}
