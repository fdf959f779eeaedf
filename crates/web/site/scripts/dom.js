// Text reaches the page only as text nodes, so nothing in a file or a link can become markup.

export const byId = id => document.getElementById(id);

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Screen readers announce a live region whenever it is written, even with the same words.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Words that index.html keeps for when something fails.
export const wordsFor = id => byId(id).content.textContent;
