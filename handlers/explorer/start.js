/**
 * Fetches as usual, but ends an event stream after its first event or heartbeat. Swagger UI shows
 * an answer only once it has all of it, and a stream has no end.
 * @param {string} url
 * @param {RequestInit} request
 */
async function fetchUntilFirstEvent(url, request) {
  const response = await fetch(url, request);
  if (!response.body || response.headers.get("Content-Type") !== "text/event-stream") return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (!text.includes("\n\n")) {
    const { value, done } = await reader.read();
    if (done) break;
    text += value;
  }
  await reader.cancel();
  const note = ": The explorer stops here. To follow the stream, run the command above with curl -N.\n";
  return new Response(text + note, response);
}

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  persistAuthorization: true,
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchUntilFirstEvent }),
  // Otherwise Swagger UI would call a validator on the internet.
  validatorUrl: null,
});
