const API = "api/v1";

// Above the longest call, a five-second review, so that only a dead connection reaches it.
const TIMEOUT_MS = 12_000;

/** A refusal from the server, or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string}} [problem]
   */
  constructor(status, problem = {}) {
    super(problem.detail ?? "The server cannot be reached.");
    this.status = status;
    this.code = problem.code;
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
 * @param {{token?: string, body?: object}} [options]
 * @returns {Promise<T>}
 */
export async function request(method, path, { token, body } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  let response;
  let answer;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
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
