import type { Bytes } from "./protocol.ts";

/** Unpacks parts as they come, so that unpacking overlaps the download. */
export function gunzip(part: (index: number) => Promise<Bytes | null>, type = ""): Response {
  let index = 0;
  const gzipped = new ReadableStream<BufferSource>({
    async pull(stream) {
      const bytes = await part(index++);
      if (bytes) stream.enqueue(bytes);
      else stream.close();
    },
  }, { highWaterMark: 16 });
  const headers = { "Content-Type": type };
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip")), { headers });
}
