import { gameAddress } from "../../state/addresses.js";
import { SIDES } from "../../state/position.js";
import { html } from "../../ui/dom.js";

/** @import {Member, Room, RoomGame, Standing} from "../../api/rooms.js" */

/** A room's standings, who is waiting, and its games in progress. A list says what it lacks through its `data-empty`. */
export class Lists {
  #ranks = html("ol", { "data-empty": "Whoever presses Play appears here." });
  #waiting = html("ul.queue", { "data-empty": "Nobody is waiting." });
  #games = html("div.games", { "data-empty": "No game is in progress." });
  standings = html(
    "section.card.standings",
    html("h3", "Standings", html("small", "won–drawn–lost, rating")),
    this.#ranks,
  );
  activity = html(
    "section.activity",
    html("h3", "Waiting"),
    this.#waiting,
    html("h3", "Playing now", html("small", "choose a game to watch")),
    this.#games,
  );
  #me;

  /** @param {string | undefined} me The player's id. */
  constructor(me) {
    this.#me = me;
  }

  /** @param {Room} room */
  show({ standings, waiting, games }) {
    // Ties are listed by name, and the alphabet should not win anyone a medal.
    const fourth = standings[3]?.rating ?? 0;
    const ranked = standings.map((standing) => ({ ...standing, medal: standing.wins > 0 && standing.rating > fourth }));
    update(this.#ranks, "li", ranked, (standing, place) => this.#drawStanding(standing, place));
    update(this.#waiting, "li", waiting, (player) => [this.#drawName(player)]);
    update(this.#games, "a", games, (game, _, link) => {
      link.setAttribute("href", gameAddress(game));
      return this.#drawGame(game);
    });
  }

  /** @param {Member} player */
  #drawName({ id, name }) {
    return html("bdi", { class: id === this.#me && "you", title: name }, name ?? "Erased player");
  }

  /** @type {(standing: Standing & {medal: boolean}, place: number) => Node[]} */
  #drawStanding({ player, rating, wins, draws, losses, medal }, place) {
    const spoken = { role: "img", "aria-label": `${wins} won, ${draws} drawn, ${losses} lost` };
    return [
      html("span.place", { "data-medal": medal && place + 1 }, `${place + 1}`),
      this.#drawName(player),
      html("small", spoken, `${wins}–${draws}–${losses}`),
      html("b", `${rating}`),
    ];
  }

  /** @param {RoomGame} game */
  #drawGame({ players, board, turn }) {
    return SIDES.map((side) =>
      html(
        "p",
        { class: side === turn && "to-move" },
        this.#drawName(players[side]),
        html("b", `${board[side].store}`),
      ),
    );
  }
}

/** What each row was last drawn from. @type {WeakMap<Element, {key: string | number, text: string}>} */
const drawn = new WeakMap();

/**
 * Gives a list one row for each item, and redraws only those that changed. An item with an id keeps its row,
 * which so keeps the focus and a press that has begun, however often the room changes.
 * @template {object} Item
 * @param {Element} list
 * @param {string} tag
 * @param {(Item & {id?: string})[]} items
 * @param {(item: Item, index: number, row: Element) => Node[]} draw
 */
function update(list, tag, items, draw) {
  const keys = items.map((item, index) => item.id ?? index);
  const wanted = new Set(keys);
  const rows = new Map([...list.children].map((row) => [drawn.get(row)?.key ?? "", row]));
  for (const [key, row] of rows) if (!wanted.has(key)) row.remove();
  items.forEach((item, index) => {
    const row = rows.get(keys[index]) ?? html(tag);
    const text = JSON.stringify(item);
    if (drawn.get(row)?.text !== text) row.replaceChildren(...draw(item, index, row));
    drawn.set(row, { key: keys[index], text });
    if (list.children[index] !== row) list.insertBefore(row, list.children[index]);
  });
}
