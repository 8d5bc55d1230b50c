// Play again: the same opponent on the same terms. Whoever presses second joins the first one's match.

import { fill, gettext } from "../../site/texts.js";
import { explain, getAll, post } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { tell } from "./prompt.js";

export function offerRematch({ id, seats, players, bots }, names) {
  const button = byId("again");
  if (!button || button.onclick) return;
  button.onclick = () =>
    post(`matches/${id}/rematch/`).then(
      (next) => location.assign(`/matches/${next.id}/`),
      (error) => tell(explain(error), true),
    );
  const [seat] = seats;
  if (seats.length === 2 || bots[1 - seat]) return;

  const stream = new EventSource(`/api/v1/players/${players[seat]}/stream/`);
  stream.onopen = stream.onmessage = async () => {
    const unfinished = await getAll("me/matches/").catch(() => []);
    if (!unfinished.some((each) => each.rematch_of === id && each.seats[0] === 1)) return;
    stream.close();
    setText(button, gettext("Accept the rematch"));
    tell(fill(gettext("%(name)s wants to play again"), { name: names[1 - seat] }));
  };
}
