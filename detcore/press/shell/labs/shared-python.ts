/** The one worker that all of a page's labs share. A reader's own code never runs in it. */

import type { LabServices } from "../python/protocol.ts";
import { Python } from "../python/python.ts";
import type { Device } from "./device.ts";

interface Member {
  device: Device;
  onSilence(seconds: number): void;
}

const members = new Map<string, Member>();
const device = (lab: string) => members.get(lab)!.device;

const services: LabServices = {
  files: (lab, control) => device(lab).pickers.chosen(control),
  openCamera: (lab) => device(lab).camera.open(),
  cameraFrame: (lab, address) => device(lab).camera.frame(address),
  closeCamera: (lab) => device(lab).camera.close(),
  addressOf: (lab, picture) => device(lab).addressOf(picture),
};

let python: Python | undefined;

/** The running worker, or a new one if the last has ended. */
export function joinPython(lab: string, member: Member): Python {
  members.set(lab, member);
  if (!python || python.failure) python = new Python(services);
  python.onSilence = (seconds) => members.forEach((member) => member.onSilence(seconds));
  return python;
}
