// The addresses of screens, for links to them. routes.js reads them.

/** @param {{id: string}} game */
export const gameAddress = ({ id }) => `#/games/${id}`;

/** @param {{id: string}} game */
export const reviewAddress = (game) => `${gameAddress(game)}/review`;

/** @param {{id: string, invite?: string}} game */
export const inviteLink = (game) => new URL(`${gameAddress(game)}/join/${game.invite}`, location.href).href;
