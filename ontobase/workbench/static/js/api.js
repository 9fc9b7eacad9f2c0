// Requests to the workbench. A failure is thrown as a Refusal, whose message is for the user.

export class Refusal extends Error {}

export async function send(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = body && { "Content-Type": isJson ? "application/json" : "application/octet-stream" };
  const response = await fetch(`/api/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(
    () => Promise.reject(new Refusal("The workbench does not answer. Is ontobase serve still running?")),
  );
  if (response.ok) return response;
  const message = (await response.json().catch(() => ({}))).error ?? response.statusText;
  throw Object.assign(new Refusal(message), { isOutdated: response.status === 412 });
}

export const call = async (...request) => (await send(...request)).json();
export const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
export const post = (path, body = {}) => call("POST", path, body);

/** Runs `work` at once if it is idle, and else once more when it ends, so that typing builds up no queue. */
export function coalesced(work) {
  let [running, isStale] = [null, false];
  async function run() {
    try {
      do {
        isStale = false;
        await work(() => isStale);
      } while (isStale);
    } finally {
      running = null;
    }
  }
  return () => {
    isStale = true;
    return (running ??= run());
  };
}
