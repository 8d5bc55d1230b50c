// Keeps up with one match, over a connection that may drop at any moment.
//
// Nothing is lost or done twice, because the log is numbered: whatever is missing is fetched, and an
// action names the number it follows, so the server refuses a second copy of it.

import { Refusal, get, getAll, post } from "../page/api.js";
import { wait } from "../page/dom.js";

const RETRY_MS = 1500;
/** A stream can die without a word, and a hidden tab has none, so the match is also asked for. */
const CHECK_MS = 15_000;

export class Feed {
  /** The newest state that the server has given. */
  match = null;
  #events = new Map();
  #stream = null;
  #heard = 0;
  #heardAt = 0;
  #fetching = null;
  #outdated = false;
  #acting = false;

  /** `listener` has changed(match) and connected(boolean). */
  constructor(id, listener) {
    this.path = `matches/${id}/`;
    this.listener = listener;
  }

  async start() {
    await this.refresh();
    const resume = () => {
      this.#listen();
      if (!document.hidden) this.refresh();
    };
    document.addEventListener("visibilitychange", resume);
    addEventListener("online", resume);
    setInterval(() => this.#check(), RETRY_MS);
    this.#listen();
  }

  /** Calls until the server answers, if only with a refusal. */
  async insist(call) {
    for (;;) {
      try {
        const answer = await call();
        this.listener.connected(true);
        return answer;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        this.listener.connected(false);
        await wait(RETRY_MS);
      }
    }
  }

  /** Resolves once an answer has come that was asked for after this call. Callers share requests. */
  refresh() {
    this.#outdated = true;
    this.#fetching ??= this.#fetch().finally(() => (this.#fetching = null));
    return this.#fetching;
  }

  async #fetch() {
    while (this.#outdated) {
      this.#outdated = false;
      this.#accept(await this.insist(() => get(this.path)));
    }
  }

  /** It is no error if the match has moved on: an earlier copy of this very action may have moved it. */
  async act(seq, action) {
    this.#acting = true;
    try {
      this.#accept(await this.insist(() => post(`${this.path}actions/`, { seq, ...action })));
    } catch (error) {
      if (error.status !== 409) throw error;
      await this.refresh();
      if (this.match.seq === seq) throw error;
    } finally {
      this.#acting = false;
      if (this.match.seq < this.#heard) this.refresh();
    }
  }

  /** The events after one number, up to another. */
  async between(after, last) {
    const seqs = Array.from({ length: last - after }, (_, n) => after + n + 1);
    const missing = seqs.find((seq) => !this.#events.has(seq));
    if (missing) this.#keep(await this.insist(() => getAll(`${this.path}events/?after=${missing - 1}`)));
    return seqs.map((seq) => this.#events.get(seq));
  }

  #keep(events) {
    for (const event of events) this.#events.set(event.seq, event);
  }

  #accept(match) {
    this.#heardAt = Date.now();
    this.#keep(match.events ?? []);
    if (match.seq < this.match?.seq) return;
    this.match = match;
    if (match.status === "finished") this.#hangUp();
    this.listener.changed(match);
  }

  #hangUp() {
    this.#stream?.close();
    this.#stream = null;
  }

  /** A browser allows six connections to a host, so only a tab that is in view holds a stream. */
  #listen() {
    this.#hangUp();
    if (document.hidden || this.match.status === "finished") return;
    const stream = new EventSource(`/api/v1/${this.path}stream/?state=1&after=${this.match.seq}`);
    stream.onopen = () => this.listener.connected(true);
    stream.onerror = () => this.refresh();
    stream.onmessage = ({ data }) => this.#keep([JSON.parse(data)]);
    stream.addEventListener("state", ({ data }) => this.#hear(JSON.parse(data)));
    this.#stream = stream;
    this.#heard = this.match.seq;
  }

  /** The stream's copy of the match is all that a spectator needs. A player's has their choices too. */
  #hear(match) {
    this.#heard = Math.max(this.#heard, match.seq);
    const isNews = match.seq > this.match.seq || match.bot_error !== this.match.bot_error;
    if (this.match.seats.length === 0) this.#accept({ ...match, seats: [], legal_actions: [] });
    else if (isNews && !this.#acting) this.refresh();
  }

  async #check() {
    if (this.match.status === "finished" || this.#fetching) return;
    const streaming = this.#stream?.readyState === EventSource.OPEN;
    const watching = this.match.seats.length === 0;
    const patience = CHECK_MS * (streaming && watching ? 4 : streaming || document.hidden ? 1 : 0.2);
    if (Date.now() - this.#heardAt < patience) return;
    // An abandoned guest match is deleted in the end, and its page says so best.
    await this.refresh().catch((error) => error.status === 404 && location.reload());
    if (!streaming || this.match.seq > this.#heard) this.#listen();
  }
}
