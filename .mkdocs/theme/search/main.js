// This replaces the search plugin's own script, whose web worker cannot start in a page opened from disk.

function startSearch(box, results) {
  const sections = new Map(SEARCH_INDEX.docs.map((section) => [section.location, section]));
  lunr.tokenizer.separator = /[\s\-._]+/;
  const index = lunr(function () {
    this.ref("location");
    this.field("title", { boost: 10 });
    this.field("text");
    sections.forEach((section) => this.add(section));
  });

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function plain(html) {
    return new DOMParser().parseFromString(html, "text/html").body.textContent;
  }

  function article({ location, title, text }) {
    const link = element("a", { href: location }, plain(title));
    const page = sections.get(location.split("#")[0]);
    const summary = `${plain(page.title)}: ${plain(text).slice(0, 200)}`;
    return element("article", {}, element("h3", {}, link), element("p", {}, summary));
  }

  function search() {
    const words = lunr.tokenizer(box.value).map(lunr.trimmer);
    const found = words.length ? index.query((query) => query.term(words)) : [];
    results.replaceChildren(...found.slice(0, 30).map(({ ref }) => article(sections.get(ref))));
    if (words.length && !found.length) results.append(results.dataset.noResultsText);
  }

  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", search);
  search();
}

addEventListener("load", () => {
  const results = document.getElementById("mkdocs-search-results");
  if (results) startSearch(document.getElementById("mkdocs-search-query"), results);
});
