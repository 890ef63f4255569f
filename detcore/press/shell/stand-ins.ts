/**
 * Newer calls, for browsers back to Chrome 112 and Safari 16.4. Each script imports this first.
 * They do what the shell needs of them, and no more. The check of the shell lets it use a newer
 * call only if this file names it.
 */

Promise.withResolvers ??= <Value>() => {
  const parts = {} as PromiseWithResolvers<Value>;
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

// Python calls this one too, to let go of a picture's bytes.
ArrayBuffer.prototype.transfer ??= function (this: ArrayBuffer, length = this.byteLength) {
  const moved = new Uint8Array(length);
  moved.set(new Uint8Array(structuredClone(this, { transfer: [this] })).subarray(0, length));
  return moved.buffer;
};

AbortSignal.any ??= (signals: AbortSignal[]) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};

Response.json ??= (value: unknown) =>
  new Response(JSON.stringify(value), { headers: { "Content-Type": "application/json" } });

Uint8Array.fromBase64 ??= (text: string) => {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
};

Uint8Array.prototype.toBase64 ??= function (this: Uint8Array) {
  return btoa(Array.from(this, (byte) => String.fromCharCode(byte)).join(""));
};
