/** What the page and the worker can ask of each other. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** A binary as the build ships it: gzipped, then cut into parts, each a classic script. */
export interface Payload {
  parts: string[];
  bytes: number;
  unpackedBytes: number;
}
export type Manifest = Record<string, Payload>;

/** The payloads that Python starts from, in the order in which it needs them. */
export const STARTING_PAYLOADS = [
  "worker",
  "python-glue",
  "python-engine",
  "python-library",
  "python-memory",
  "detcore",
  "examples",
  "files",
] as const;

export interface ChosenFile {
  name: string;
  data: Blob;
}

/** What only the page can do for a lab. */
export type LabServices = {
  files(lab: string, control: string): Promise<ChosenFile[]>;
  /** Answers "" or, where there is no camera to use, the reason in the reader's language. */
  openCamera(lab: string): Promise<string>;
  /** The page keeps a copy, which a view can show by using `address` for its picture. */
  cameraFrame(lab: string, address: string): Promise<ImageBitmap | null>;
  closeCamera(lab: string): void;
  addressOf(lab: string, picture: Blob): Promise<string>;
};

export type PageServices = LabServices & {
  /** The gzipped parts of a payload, one by one, then null. */
  part(payload: string, index: number): Promise<Bytes | null>;
  unpackedSize(payload: string): number;
  event(call: number, json: string): void;
  died(reason: string): void;
};

export type WorkerServices = {
  start(environment: Record<string, string>): Promise<void>;
  call(call: number, module: string, name: string, json: string): Promise<string>;
  loadFiles(name: string): Promise<void>;
  ping(): void;
};
