// Files in localStorage. A value is the time of writing, a space, and a character for each byte.

const PREFIX = "zx81-draughts/";

// Where storage is refused, even naming it throws.
function stored(name) {
  try {
    const value = localStorage.getItem(PREFIX + name);
    const gap = value.indexOf(" ");
    return { name, time: Number(value.slice(0, gap)), bytes: value.slice(gap + 1) };
  } catch {
    return undefined;
  }
}

// From the one written last.
export function names() {
  try {
    const ours = Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
    const files = ours.map(key => stored(key.slice(PREFIX.length)));
    return files.sort((a, b) => b.time - a.time).map(file => file.name);
  } catch {
    return [];
  }
}

export function read(name) {
  const file = stored(name);
  return file && Uint8Array.from(file.bytes, character => character.charCodeAt(0));
}

// Gives the name of the exception, if there is one.
export function write(name, content) {
  const bytes = Array.from(content, byte => String.fromCharCode(byte)).join("");
  try {
    localStorage.setItem(PREFIX + name, `${Date.now()} ${bytes}`);
    return undefined;
  } catch (error) {
    return error.name;
  }
}

export function remove(name) {
  localStorage.removeItem(PREFIX + name);
}
