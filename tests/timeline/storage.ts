// Browser storage for tests that have no browser.
import "fake-indexeddb/auto";
import { afterAll, beforeAll, beforeEach, vi } from "vitest";
import { transact } from "../../src/app/storage/database.ts";

const methods = {
  getItem(key) {
    return this[key] ?? null;
  },
  setItem(key, text) {
    this[key] = text;
  },
  removeItem(key) {
    delete this[key];
  },
};

export async function clearStorage() {
  vi.stubGlobal("localStorage", Object.create(methods));
  await transact((store) => store.clear());
}

export function useStorage() {
  beforeAll(() => vi.stubGlobal("location", { search: "", hash: "" }));
  beforeEach(clearStorage);
  afterAll(() => vi.unstubAllGlobals());
}

/** Runs `work` while IndexedDB takes no write. */
export async function whileWritesFail(work) {
  const put = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });
  try {
    return await work();
  } finally {
    put.mockRestore();
  }
}
