// Files in localStorage. A value is the time of writing, a space, and a character for each byte.

const PREFIX = "zx81-draughts/";

/** @param {string} name @returns {{name: string, time: number, bytes: string} | undefined} */
export function storedFile(name) {
  // Where storage is refused, even naming it throws.
  try {
    const value = localStorage.getItem(PREFIX + name);
    const gap = value.indexOf(" ");
    return { name, time: Number(value.slice(0, gap)), bytes: value.slice(gap + 1) };
  } catch {
    return undefined;
  }
}

/** @returns {string[]} Latest first. */
export function names() {
  try {
    const ours = Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
    const files = ours.map(key => storedFile(key.slice(PREFIX.length)));
    return files.sort((a, b) => b.time - a.time).map(file => file.name);
  } catch {
    return [];
  }
}

/** @param {string} name @returns {Uint8Array | undefined} */
export function get(name) {
  const file = storedFile(name);
  return file && Uint8Array.from(file.bytes, character => character.charCodeAt(0));
}

/** @param {string} name @param {Uint8Array} content @returns {string | undefined} The exception's name, if any. */
export function put(name, content) {
  const bytes = Array.from(content, byte => String.fromCharCode(byte)).join("");
  // If this fails, the tab's history has the only copy, so it must be brought up to date either way.
  announce(bytes);
  try {
    localStorage.setItem(PREFIX + name, `${Date.now()} ${bytes}`);
    return undefined;
  } catch (error) {
    return error.name;
  }
}

/** @param {string} name */
export function erase(name) {
  if (storedFile(name)) localStorage.removeItem(PREFIX + name);
  announce(null);
}

/**
 * The browser tells only the other tabs of a change. This one is told once the wasm has returned.
 * @param {string | null} newValue
 */
function announce(newValue) {
  queueMicrotask(() => dispatchEvent(new StorageEvent("storage", { newValue })));
}
