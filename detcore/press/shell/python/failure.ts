/** The ways in which Python can let a reader down, each in plain words. */

import { t } from "./wording.ts";

const MESSAGES = {
  "stopped": t("Stopped.", "หยุดแล้ว"),
  "time-limit": t(
    "This ran past its time limit and was stopped.",
    "โค้ดทำงานเกินเวลาที่กำหนด จึงถูกหยุด",
  ),
  "too-old": t(
    "This browser is too old to run Python. Use Chrome or Edge 140, Firefox 133, Safari 18.4 " +
      "or newer. You can still read the whole page.",
    "เบราว์เซอร์นี้เก่าเกินกว่าจะรัน Python ได้ โปรดใช้ Chrome หรือ Edge 140, Firefox 133, " +
      "Safari 18.4 หรือใหม่กว่า ทั้งนี้ยังอ่านเนื้อหาได้ครบทั้งหน้า",
  ),
  "missing": t(
    "A file that Python needs could not be loaded. Check your connection, or that the whole " +
      "folder was copied. If the handbook was updated meanwhile, reload the page.",
    "โหลดไฟล์ที่ Python ต้องใช้ไม่ได้ โปรดตรวจการเชื่อมต่อ หรือตรวจว่าคัดลอกมาครบทั้งโฟลเดอร์ " +
      "หากคู่มือเพิ่งปรับปรุง ให้โหลดหน้านี้ใหม่",
  ),
  "died": t(
    "Python stopped unexpectedly. The device may be short of memory: closing other tabs can help.",
    "Python หยุดทำงานกะทันหัน อุปกรณ์อาจมีหน่วยความจำไม่พอ ลองปิดแท็บอื่นก่อน",
  ),
  "stalled": t(
    "Python did not answer for a long time, so it was stopped.",
    "Python ไม่ตอบสนองเป็นเวลานาน จึงถูกหยุด",
  ),
  "raised": t(
    "Something went wrong in the handbook's own code.",
    "เกิดข้อผิดพลาดในโค้ดของคู่มือเอง",
  ),
};

export type FailureKind = keyof typeof MESSAGES;

export class PythonFailure extends Error {
  constructor(readonly kind: FailureKind, readonly detail = "") {
    super(MESSAGES[kind]);
  }
}
