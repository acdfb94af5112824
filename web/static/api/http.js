const API = "api/v1";

// Above the longest call, a five-second review, so that only a dead connection reaches it.
const TIMEOUT_MS = 12_000;

/** @typedef {{code?: string, detail?: string, game?: import("./games.js").Game}} Problem */
/** @typedef {{signal?: AbortSignal, timeoutMs?: number}} Patience A request that is given up fails as one with no answer. */

/** A refusal from the server, or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem} [problem]
   */
  constructor(status, problem = {}) {
    super(problem.detail ?? "The server cannot be reached.");
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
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
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

/** @param {string} path */
export const eventStream = (path) => new EventSource(API + path);
