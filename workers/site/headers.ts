/** The headers that the site wants. `syclpad serve` sends them, and on other hosts the service worker adds them. */

export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  // Monaco writes its themes into style elements.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data: blob:",
  // The local agent has a socket, and says over HTTP why it refused one. The zstd decoder reads its own code
  // from a `data:` URL.
  "connect-src 'self' data: ws://127.0.0.1:* ws://localhost:* http://127.0.0.1:* http://localhost:*",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** An isolated page has shared memory, and so threads. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** A worker takes its policy from its own script's headers, so the page's meta element does not reach it. */
export const SITE_HEADERS = { ...ISOLATION_HEADERS, 'Content-Security-Policy': CONTENT_SECURITY_POLICY };
