// Search by word, through the index that index.go writes.

const searchWords = (text) => text.toLowerCase().match(/[\p{L}\p{N}\p{M}_]+/gu) ?? [];

let wordIndex; // unpacked at the first search

// tasksWith returns the numbers of the tasks that have every word, each perhaps as a part of a longer one.
async function tasksWith(wanted) {
  const index = await (wordIndex ??= unpack("words"));
  const sets = wanted.map((part) => {
    const tasks = new Set();
    index.words.forEach((word, i) => {
      if (!word.includes(part)) return;
      let task = -1;
      for (const gap of index.gaps[i].split(" ")) tasks.add((task += parseInt(gap, 36) + 1));
    });
    return tasks;
  });
  return new Set([...(sets[0] ?? [])].filter((task) => sets.every((set) => set.has(task))));
}

// highlight marks the words wherever they are shown in root, in browsers that can.
function highlight(root, wanted) {
  if (!CSS.highlights) return;
  const marks = new Highlight();
  const pattern = new RegExp(wanted.join("|"), "giu"); // words hold no special character
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (wanted.length > 0 && texts.nextNode()) {
    for (const hit of texts.currentNode.data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(texts.currentNode, hit.index);
      range.setEnd(texts.currentNode, hit.index + hit[0].length);
      marks.add(range);
    }
  }
  CSS.highlights.set("found", marks);
}
