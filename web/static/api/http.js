export const API = "api/v1";

// Above the longest call, a five-second review, so that only a dead connection reaches it.
const TIMEOUT_MS = 12_000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

/** @typedef {{code?: string, detail?: string, game?: import("./games.js").Game}} Problem */
/** @typedef {{signal?: AbortSignal, timeoutMs?: number}} Patience A request that is given up fails as one with no answer. */

/** The API's own words for these are meant for programmers. @type {Record<string, string>} */
const FOR_PLAYERS = {
  game_over: "The game has already ended.",
  not_your_turn: "It is not your turn.",
  unauthorized: "The server does not know your player.",
  version_conflict: "The game has changed in the meantime.",
};

/** A refusal from the server, or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem} [problem]
   * @param {Headers} [headers]
   */
  constructor(status, problem = {}, headers = undefined) {
    super(FOR_PLAYERS[problem.code ?? ""] ?? problem.detail ?? "The server cannot be reached.");
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    /** How long the server asks to be left alone. */
    this.retryAfterMs = 1000 * Number(headers?.get("Retry-After") ?? 0) || 0;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Narrows a caught value. Anything else is a bug here, and is thrown again.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Patience & {token?: string, body?: object}} [options]
 * @returns {Promise<T>}
 */
export async function request(method, path, { token, body, signal: unwanted, timeoutMs = TIMEOUT_MS } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  let response;
  let answer;
  try {
    const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(unwanted ? [unwanted] : [])]);
    response = await fetch(API + path, { method, headers, body: JSON.stringify(body), cache: "no-store", signal });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    // A proxy's error page lands here too, and says nothing about the game or the token.
    throw new ApiError(0);
  }
  if (!response.ok) throw new ApiError(response.status, answer, response.headers);
  return answer;
}

/** The waits between tries of something that keeps failing. */
export class Backoff {
  #ms = FIRST_RETRY_MS;

  /** @param {ApiError} [error] */
  next(error) {
    const ms = this.#ms;
    this.#ms = Math.min(2 * ms, LONGEST_RETRY_MS);
    return Math.max(ms, error?.retryAfterMs ?? 0);
  }

  reset() {
    this.#ms = FIRST_RETRY_MS;
  }
}
