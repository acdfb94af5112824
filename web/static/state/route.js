// A game's address is in the fragment, so that ids and invites reach no log.

/** @returns {{id?: string, invite?: string, review?: boolean}} */
export function currentRoute() {
  // Not anchored at the end: a link pasted from a message often has punctuation stuck to it.
  const [, id, invite, review] = location.hash.match(/^#\/games\/([\w-]+)(?:\/join\/([\w-]+)|(\/review))?/) ?? [];
  return { id, invite, review: Boolean(review) };
}

/** @param {{id: string}} game */
export const gameRoute = ({ id }) => `#/games/${id}`;

/** @param {{id: string}} game */
export const reviewRoute = (game) => `${gameRoute(game)}/review`;

/** @param {{id: string, invite?: string}} game */
export const inviteLink = (game) => new URL(`${gameRoute(game)}/join/${game.invite}`, location.href).href;
